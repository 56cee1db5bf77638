"""A fantasy model's figures, as its card shows them."""

from collections.abc import Mapping
from dataclasses import replace

from engine.armies.troops import CHARACTERISTICS, HIGHEST_VALUE, Troop
from engine.core.game import Game
from engine.core.records import Query
from engine.core.units import Unit
from engine.rules.common.charts import NO_SAVE
from engine.rules.common.equipment import movement_of


class Figures(Query):
    """The characteristics on a unit's card, by their short names. No rule reads them."""

    unit: Unit
    troop: Troop
    values: Mapping[str, float]

    def with_value(self, name: str, value: float) -> "Figures":
        return replace(self, values={**self.values, name: value})

    def plus(self, name: str, amount: int) -> "Figures":
        """A characteristic that it lacks gains nothing, and only Movement goes above 10."""
        value = self.values[name] and self.values[name] + amount
        return self.with_value(name, value if name == "M" else min(value, HIGHEST_VALUE))


def stat_line(game: Game, unit: Unit, troop: Troop, armour: int) -> tuple[tuple[str, str], ...]:
    profile = troop.profile._replace(movement=movement_of(troop))
    figures = game.adjusted(Figures(unit, troop, dict(zip(CHARACTERISTICS, profile, strict=True))))
    stats = ((name, f"{value:g}" if value else "–") for name, value in figures.values.items())
    return (*stats, ("Sv", "–" if armour >= NO_SAVE else f"{armour}+"))


def kit_tags(troop: Troop, *first: str) -> tuple[str, ...]:
    kit = (troop.melee, troop.missile, troop.artillery, *troop.armour)
    tags = (*first, *(item.name for item in kit if item is not None), *troop.rules)
    return tuple({tag.lower(): tag[0].upper() + tag[1:] for tag in tags}.values())
