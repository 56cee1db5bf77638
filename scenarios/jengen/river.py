"""What the other scripts share: who crosses how, and what can be true of a unit in the river."""

from enum import Enum

from engine.api import BadInput, Game, Lasts, Memory, Module, Query, SideId, Status, TroopType, Unit

river = Module("river")


class OnRaft(Status, of=river):
    tag = "On a raft"
    wounds: int
    """The raft's own."""


class Swims(Status, of=river):
    """A monster, which crosses as a raft does."""

    tag = "Swimming"


class Wading(Status, of=river):
    """It has charged off its raft, and some of it stands in the river for want of room."""

    tag = "In the shallows"


class Overboard(Status, of=river):
    tag = "Swimming"
    badge = "swimming"
    in_the_shallows: bool = False
    """One of them has reached the shore, so nobody drowns."""


class Anchored(Status, of=river):
    tag = "At anchor"
    badge = "anchored"


class Beached(Status, of=river):
    tag = "At the shore"


class HasRolled(Status, of=river):
    lasts = Lasts.TURN


class Unnerved(Status, of=river):
    """Its next river roll is a 1."""

    tag = "Panicked"
    badge = "panicked"


class Explained(Memory, of=river):
    rules: tuple[str, ...] = ()


class Crossing(Enum):
    RAFT = "by raft"
    SWIM = "by swimming"
    FLY = "by air"
    BED = "on the river bed"


class Passage(Query):
    unit: Unit
    way: Crossing


def attacker(game: Game) -> SideId:
    side, sides = SideId(game.role("attacker")), game.setup.scenario.sides
    if side not in sides:
        raise BadInput(f"The role 'attacker' should be a side ({', '.join(sides)}), not '{side}'.")
    return side


def word_for(game: Game, word: str) -> str:
    """A borrower's side may have `words` of its own for "raft" and, if need be, for "rafts"."""
    words = game.setup.scenario.sides[attacker(game)].words
    return words.get(word) or word.replace("raft", words.get("raft", "raft"))


def a_raft(game: Game) -> str:
    raft = word_for(game, "raft")
    return f"{'an' if raft[0].lower() in 'aeiou' else 'a'} {raft}"


def is_borrowed(game: Game, module: str) -> bool:
    return any(other.name == module for other in game.rules.modules)


def is_machine(unit: Unit) -> bool:
    """Ruling: for rafts and for victory, a monster that shoots as artillery is a war machine."""
    return unit.troop.type is TroopType.WAR_MACHINE or unit.troop.artillery is not None


def is_wheeled(unit: Unit) -> bool:
    return is_machine(unit) or unit.troop.type is TroopType.CHARIOT


def is_monster(unit: Unit) -> bool:
    return unit.troop.type is TroopType.MONSTER and not is_machine(unit)


def crossing_of(game: Game, unit: Unit) -> Crossing:
    return game.adjusted(Passage(unit, Crossing.SWIM if is_monster(unit) else Crossing.RAFT)).way


def is_craft(unit: Unit) -> bool:
    return unit.has(OnRaft, Swims, Wading)


def is_afloat(unit: Unit) -> bool:
    return unit.has(OnRaft, Swims, Wading, Overboard)


def is_over_water(game: Game, unit: Unit) -> bool:
    return unit.outline.overlaps(game.table.water)


def explain_once(game: Game, rule: str, text: str, unit: Unit) -> None:
    """Log a standing rule the first time that it matters, and not every time after."""
    explained = game.recall(Explained) or Explained()
    if rule not in explained.rules:
        game.remember(Explained((*explained.rules, rule)))
        game.record(rule, text, about=unit)


def explain_missiles(game: Game, shooter: Unit) -> None:
    text = f"Missiles hit the passengers, never the {word_for(game, 'raft')}"
    explain_once(game, "jengen.shoot-at-raft", text, shooter)
