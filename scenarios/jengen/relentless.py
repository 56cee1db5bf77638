"""Each of the attacker's Core units may come back once."""

from math import inf

from engine.api import Category, Game, Memory, Module, Offer, Placement, Unit, UnitId, turn_order
from engine.api.regiments import START, Deploy, Destroyed, place_unit

from .rafts import embark
from .river import attacker

relentless = Module("relentless")

RULE = "jengen.relentless"


class SecondWave(Memory, of=relentless):
    waiting: tuple[UnitId, ...] = ()
    returned: tuple[UnitId, ...] = ()


def _second_wave(game: Game) -> SecondWave:
    return game.recall(SecondWave) or SecondWave()


def may_come_back(game: Game, unit: Unit) -> bool:
    wave = _second_wave(game)
    is_core = unit.side == attacker(game) and unit.troop.category is Category.CORE
    return (
        is_core and unit.id in game.setup.entries and unit.id not in (*wave.waiting, *wave.returned)
    )


@relentless.on(Destroyed)
async def more_are_coming(game: Game, loss: Destroyed) -> None:
    unit, wave = game.any_unit(loss.unit), _second_wave(game)
    if may_come_back(game, unit) and game.state.turn < (turn_order(game).turns or inf):
        game.remember(SecondWave((*wave.waiting, unit.id), wave.returned))
        game.record(RULE, f"{unit.name} may come back once, in a later turn", about=unit)


@relentless.during(START, order=-10)
async def second_wave(game: Game) -> None:
    if game.state.side == attacker(game):
        for unit_id in _second_wave(game).waiting:
            game.then(come_back, unit_id)


@relentless.step
async def come_back(game: Game, unit_id: UnitId) -> None:
    unit = game.setup.muster(unit_id)
    deploy = Deploy(game, unit)
    where = "in the deployment zone" if deploy.turns else "at the table edge"
    launch = Offer("return", "Bring it back", deploy, unit_id)
    if launch.suggest() is None:
        game.record(RULE, f"{unit.does('wait')} for room {where}", about=unit)
        return
    answer = await game.choose(
        unit_id,
        f"{unit.name} may come back, fresh.",
        [launch, Offer("wait", "Not this turn")],
        rule=RULE,
        hint=f"Click a place {where}.",
    )
    if isinstance(answer.value, Placement):
        embark(game, place_unit(game, game.muster(unit_id), answer.value))
        wave = _second_wave(game)
        waiting = tuple(other for other in wave.waiting if other != unit_id)
        game.remember(SecondWave(waiting, (*wave.returned, unit_id)))
        game.record(RULE, f"{unit.does('come back')} at full strength", about=unit)
