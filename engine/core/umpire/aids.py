"""Dice, templates and notes, which leave the units as they are."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from engine.core.dice import D3, DieKind
from engine.core.game import Game
from engine.core.orders import counted
from engine.core.umpire.edit import Edit, on_the_table
from engine.core.umpire.pins import Note, Pin, Template
from engine.errors import IllegalAnswer
from engine.table.geometry import TOUCH

MOST_DICE = 60
MOST_FIXED = 24
MISFIRE, LOWEST_HIT = 6, 5
_COMPASS = [
    "east",
    "north-east",
    "north",
    "north-west",
    "west",
    "south-west",
    "south",
    "south-east",
]
Face = Annotated[int, Field(ge=1, le=6)]


class Aid(Edit):
    touches_play = False


class RollDice(Aid):
    kind: Literal["roll"] = "roll"
    count: int = Field(default=1, ge=1, le=MOST_DICE)
    die: DieKind | Literal["d3"] = "d6"
    needed: Face | None = None
    """Count those that show this or more, in place of adding them up."""

    def carry_out(self, game: Game) -> None:
        name = f"{self.count if self.count > 1 else ''}{self.die.upper()}"
        if self.die in ("artillery", "scatter"):
            name = counted(self.count, f"{self.die} die", f"{self.die} dice")
        game.record("umpire.roll", f"The umpire rolls {name}: {self._result(game)}")

    def _result(self, game: Game) -> str:
        if self.die == "d3":
            return str(game.roll(replace(D3, count=self.count)))
        if self.die == "artillery":
            faces = game.throw(self.count, kind="artillery")
            return ", ".join("misfire" if face == MISFIRE else str(2 * face) for face in faces)
        if self.die == "scatter":
            return ", ".join(_scatter(game, f) for f in game.throw(self.count, kind="scatter"))
        if self.needed is None:
            return str(sum(game.throw(self.count)))
        return f"{game.successes(self.count, self.needed, 'needs')} of {self.needed}+"


def _scatter(game: Game, face: int) -> str:
    direction = game.random_direction()
    way = f"{_COMPASS[round(direction / 45) % 8]} ({(90 - direction) % 360:.0f}° from north)"
    return f"a hit, pointing {way}" if face >= LOWEST_HIT else way


class FixDice(Aid):
    """In place of any that were fixed before."""

    kind: Literal["fix"] = "fix"
    faces: tuple[Face, ...] = Field(max_length=MOST_FIXED)

    def carry_out(self, game: Game) -> None:
        game.state = game.state.changed(dice=game.state.dice._replace(fixed=self.faces))
        fixes = f"fixes the next dice: {', '.join(map(str, self.faces))}"
        game.record("umpire.fix", f"The umpire {fixes if self.faces else 'frees the fixed dice'}")


def who_is_under(game: Game, template: Template) -> str:
    """Such as "Wholly under: 3 Spearmen, Captain. Partly: 4 Spearmen." """
    area = template.shape
    wholly: list[str] = []
    partly: list[str] = []
    for unit in game.units_near(area, TOUCH):
        under = (stand for stand in unit.stands if area.touches(stand.base))
        tally = Counter((area.contains(stand.base), stand.model.home) for stand in under)
        for (is_whole, home), count in tally.items():
            own = game.any_unit(home)
            (wholly if is_whole else partly).append(f"{count} " * (own.size > 1) + own.name)
    lists = ("Wholly under", wholly), ("Partly" if wholly else "Partly under", partly)
    told = (f"{title}: {', '.join(names)}." for title, names in lists if names)
    return " ".join(told) or "Nobody is under it."


def _set_pins(game: Game, pins: list[Pin]) -> None:
    game.state = game.state.changed(desk=replace(game.state.desk, pins=tuple(pins)))


def _pins_with(game: Game, number: int | None) -> list[Pin]:
    if number is not None and number >= len(game.state.desk.pins):
        raise IllegalAnswer("There is no such template or note.")
    return list(game.state.desk.pins)


class PutPin(Aid):
    kind: Literal["pin"] = "pin"
    pin: Pin
    instead_of: NonNegativeInt | None = None

    def carry_out(self, game: Game) -> None:
        pin, pins = self.pin, _pins_with(game, self.instead_of)
        on_the_table(game, pin.at if isinstance(pin, Note) else pin.pose.position)
        if self.instead_of is None:
            pins.append(pin)
        else:
            pins[self.instead_of] = pin
        _set_pins(game, pins)
        if isinstance(pin, Note):
            game.record("umpire.note", f"The umpire notes: {pin.text}")
        else:
            under = who_is_under(game, pin)
            game.record("umpire.template", f"The umpire lays the {pin.name}. {under}")


class Unpin(Aid):
    kind: Literal["unpin"] = "unpin"
    pin: NonNegativeInt

    def carry_out(self, game: Game) -> None:
        pins = _pins_with(game, self.pin)
        pin = pins.pop(self.pin)
        _set_pins(game, pins)
        if isinstance(pin, Note):
            game.record("umpire.note", f"The umpire takes down a note: {pin.text}")
        else:
            game.record("umpire.template", f"The umpire lifts the {pin.name}")
