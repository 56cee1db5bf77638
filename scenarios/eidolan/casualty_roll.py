"""One man's roll at the end of a round: for his life if he fell, or else for his wounds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from engine.api import D6, Game, Model, Row, Tone, counted
from engine.api.squads import INDEPENDENT, INSTANT_DEATH, NURGLE, OFFICER, PERILS, injuries_of

from .books import Soldier, Ward, garrison, squad_name, this_round, write_down


class Modifier(NamedTuple):
    amount: int
    reason: str

    def __str__(self) -> str:
        return f"{'+' if self.amount > 0 else '−'}{abs(self.amount)} {self.reason}"


Fate = Literal["fell", "rested", "walked", "walked and fell"]
FLAME = "Flame"

BY_RANK = {OFFICER: Modifier(+1, "officer"), INDEPENDENT: Modifier(+1, "character")}
BY_KIND = {"Ogryn": Modifier(+1, "Ogryn"), "Ratling": Modifier(-1, "Ratling")}
BY_FATE = {
    "rested": Modifier(+1, "a round in hospital"),
    "walked": Modifier(-1, "walking wounded"),
    "walked and fell": Modifier(-2, "fell as walking wounded"),
}
BY_INJURY = {
    PERILS: Modifier(-1, "Perils"),
    NURGLE: Modifier(-1, "Nurgle"),
    FLAME: Modifier(-1, "flame"),
    INSTANT_DEATH: Modifier(-3, "Instant Death"),
}
DIES_ON, RETURNS_ON = 2, 5
RECOVERS_ON = 3

VERDICTS: dict[Ward, tuple[str, Tone]] = {
    "fit": ("Back on duty", "legal"),
    "hospital": ("In hospital", "accent"),
    "dead": ("Dead", "illegal"),
}
COLUMNS = ("Soldier", "Unit", "Cause", "Modifiers", "Total", "Result")


def modifiers(game: Game, model: Model, fate: Fate) -> Iterator[Modifier]:
    """His rank counts once, and only this round's injuries count."""
    yield from [modifier for rank, modifier in BY_RANK.items() if game.has_rule(model, rank)][:1]
    yield from (modifier for kind, modifier in BY_KIND.items() if game.has_rule(model, kind))
    if fate in BY_FATE:
        yield BY_FATE[fate]
    fresh = (injury for injury in injuries_of(model) if injury.turn > this_round(game).starts[-1])
    suffered = [kind for injury in fresh for kind in injury.kinds]
    yield from (modifier for kind, modifier in BY_INJURY.items() if kind in suffered)


def ward_for(total: int) -> Ward:
    return "dead" if total <= DIES_ON else "fit" if total >= RETURNS_ON else "hospital"


def roll_as_casualty(game: Game, soldier: Soldier, fate: Fate) -> Row:
    """Returns his line on the roll call, under `COLUMNS`."""
    model, face = soldier.model, game.roll(D6, "casualty")
    changes = list(modifiers(game, model, fate))
    total = face + sum(change.amount for change in changes)
    ward = ward_for(total)
    write_down(game, replace(soldier, model=replace(model, wounds_lost=0), ward=ward))

    (verdict, tone), spelt = VERDICTS[ward], ", ".join(map(str, changes))
    rule = "eidolan.casualty-modifiers" if changes else "eidolan.casualty-roll"
    rule = "eidolan.hospital" if fate == "rested" else rule
    game.record(rule, f"{model.title}: {verdict.lower()}", about=garrison(game), detail=spelt)
    cause = next((injury.source for injury in reversed(injuries_of(model))), "")
    working = (spelt or "none", str(total).replace("-", "−"))
    return Row((model.title, squad_name(game, soldier), cause, *working, verdict), (face,), tone)


def roll_to_recover(game: Game, soldier: Soldier) -> Row:
    model = soldier.model
    faces = game.throw(model.wounds_lost, f"recover {RECOVERS_ON}+", lambda f: f >= RECOVERS_ON)
    regained = sum(face >= RECOVERS_ON for face in faces)
    model = replace(model, wounds_lost=model.wounds_lost - regained)
    write_down(game, replace(soldier, model=model))

    outcome = f"regains {counted(regained, 'wound') if regained else 'no wounds'}"
    game.record("eidolan.recovery", f"{model.title} {outcome}", about=garrison(game))
    left = f"{model.wounds} of {model.profile.wounds} wounds"
    tone: Tone = "accent" if model.wounds_lost else "legal"
    return Row((model.title, squad_name(game, soldier), outcome, left), faces, tone)
