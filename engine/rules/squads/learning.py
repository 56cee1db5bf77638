"""Rolling for psychic powers before play."""

from collections.abc import Sequence

from engine.core.decisions import Offer
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Model, ModelId, Unit, UnitId
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.squads.daemons import TZEENTCH
from engine.rules.squads.powers import (
    CHANGE,
    POWERS,
    PRIMARIS,
    Knows,
    disciplines_of,
    fellows,
    has_force_weapon,
    mastery,
    teach,
)

learning = Module("learning")


def _primaris(discipline: str) -> str:
    return next(
        p.name for p in POWERS.values() if (p.discipline, p.number) == (discipline, PRIMARIS)
    )


def _unknown(discipline: str, known: Sequence[str]) -> list[str]:
    return [p.name for p in POWERS.values() if p.discipline == discipline and p.name not in known]


def _roll(game: Game, discipline: str, known: Sequence[str]) -> str:
    """Roll until a power comes up that he can learn. If none is left, he takes the primaris."""
    faces = {POWERS[name].number: name for name in _unknown(discipline, known)}
    if len(numbered := [face for face in faces if face != PRIMARIS]) < 2:
        return faces[numbered[0] if numbered else PRIMARIS]
    while (face := game.roll(D6, discipline)) not in faces:
        pass
    return faces[face]


def untaught(game: Game, unit: Unit) -> list[Model]:
    psykers = [m for m in unit.models if mastery(game, m) and m.status(Knows) is None]
    return [model for model in psykers if fellows(game, unit, model)[0] is model]


@learning.during(DEPLOYMENT, order=40)
async def choose_powers(game: Game) -> None:
    for unit in game.units():
        for psyker in untaught(game, unit):
            game.then(learn, unit.id, psyker.id)


@learning.step
async def learn(game: Game, unit_id: UnitId, psyker_id: ModelId) -> None:
    unit = game.any_unit(unit_id)
    if (psyker := unit.model(psyker_id)) is None:
        return
    who = unit.name if len(fellows(game, unit, psyker)) > 1 else psyker.title
    innate = [_primaris(CHANGE)] * game.has_rule(psyker, TZEENTCH)
    innate += ["Force"] * has_force_weapon(psyker)
    rolled: list[str] = []
    for level in range(1, mastery(game, psyker) + 1):
        known = [*innate, *rolled]
        offers = [
            Offer(name, name, hint=", ".join(left))
            for name in disciplines_of(game, psyker)
            if (left := _unknown(name, known))
        ]
        if offers:
            so_far = f" So far: {', '.join(rolled)}." * bool(rolled)
            prompt = f"Choose a discipline for power {level} of {who}.{so_far}"
            hint = "A psyker who keeps to one discipline also learns its primaris."
            answer = await game.choose(
                unit_id, prompt, offers, rule="squads.power-choice", hint=hint, repeats=True
            )
            rolled.append(_roll(game, answer.offer, known))
    disciplines = list(dict.fromkeys(POWERS[name].discipline for name in rolled))
    if len(disciplines) == 1:
        rolled.append(_primaris(disciplines[0]))
    else:
        for index, name in enumerate(rolled):
            rolled[index] = await _swap(game, unit, name, [*innate, *rolled])
    powers = tuple(dict.fromkeys((*rolled, *innate)))
    teach(game, unit, psyker, powers)
    verb = unit.verb("know") if who == unit.name else "knows"
    text = f"{who} {verb} {', '.join(powers) or 'no powers'}"
    game.record("squads.power-choice", text, about=unit)


async def _swap(game: Game, unit: Unit, name: str, known: Sequence[str]) -> str:
    if (primaris := _primaris(POWERS[name].discipline)) in known:
        return name
    offers = [Offer(power, power, hint=POWERS[power].hint) for power in (name, primaris)]
    prompt = f"Keep {name}, or swap it for the primaris?"
    return (await game.choose(unit.id, prompt, offers, rule="squads.power-choice")).offer
