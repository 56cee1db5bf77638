"""A report that a player fills in: each of some rows has options, of which one is in force."""

from collections.abc import Callable, Mapping, Sequence

from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.reports import Report
from engine.core.units import SideId


class Form:
    def __init__(self) -> None:
        self._options: dict[str, Sequence[str]] = {}
        self.chosen: dict[str, str] = {}
        self.hints: dict[str, str] = {}
        """What to say of an option when it is pointed at."""

    def add(self, field: str, options: Sequence[str], chosen: str | None = None) -> None:
        """The first option is in force, unless another is `chosen`."""
        self._options[field], self.chosen[field] = options, chosen or options[0]

    def keys(self, field: str) -> tuple[str, ...]:
        """For `Row.offers`."""
        return tuple(f"{field}: {option}" for option in self._options.get(field, ()))

    async def fill_in(
        self,
        game: Game,
        side: SideId,
        prompt: str,
        done: str,
        report: Callable[[], Report],
        *,
        rule: str,
        hint: str = "",
    ) -> Mapping[str, str]:
        """Show the report, redrawn after each change, until the player presses `done`."""
        picks = {
            key: (field, option)
            for field, options in self._options.items()
            for key, option in zip(self.keys(field), options, strict=True)
        }
        while True:
            offers = [Offer("done", done, weight=max(len(picks) / 2, 1))]
            offers += [
                Offer(
                    key,
                    option,
                    hint=self.hints.get(option, ""),
                    is_chosen=self.chosen[field] == option,
                )
                for key, (field, option) in picks.items()
            ]
            answer = await game.ask_side(
                side, prompt, offers, rule=rule, hint=hint, report=report()
            )
            if answer.offer == "done":
                return self.chosen
            self.chosen.update([picks[answer.offer]])
