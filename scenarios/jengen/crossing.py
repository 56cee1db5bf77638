"""The river roll, which each craft makes in turn."""

from engine.api import (
    COMPULSORY_MOVES,
    D6,
    TWO_D6,
    Dice,
    Event,
    Game,
    Module,
    Offer,
    Order,
    Placement,
    Unit,
    UnitId,
    give_order,
    inches,
)
from engine.api.regiments import Engaged

from .banks import bound, way_down
from .drifting import drift_downstream
from .river import (
    Anchored,
    Beached,
    HasRolled,
    OnRaft,
    Unnerved,
    a_raft,
    attacker,
    is_craft,
    word_for,
)
from .shore import come_ashore, note_beaching
from .steering import Steer

crossing = Module("crossing")

ADRIFT = 1
RIVER_TABLE = {
    ADRIFT: TWO_D6,
    2: Dice(0, 4),
    3: Dice(0, 8),
    4: Dice(0, 8),
    5: Dice(0, 8),
    6: D6 + 8,
}
WORTH_A_REROLL = 2


class RiverRoll(Event, of=crossing):
    unit: UnitId
    result: int
    """The D6 that stood."""
    inches: int


def _still_to_roll(game: Game) -> list[Unit]:
    """Furthest downstream first: a craft that has moved cannot be swept away."""
    craft = (
        u
        for u in game.units(attacker(game))
        if is_craft(u) and not u.has(Anchored, HasRolled, Engaged)
    )
    return sorted(craft, key=lambda unit: -way_down(game, unit.centre))


def _progress(game: Game) -> str:
    waiting = len(_still_to_roll(game))
    return f"{waiting} craft still to roll" if waiting else ""


@crossing.during(COMPULSORY_MOVES, order=-10)
async def cross_the_river(game: Game) -> None:
    """Ruling: a craft that a fight has drawn away from the shore must roll again."""
    if game.state.side == attacker(game):
        for craft in _still_to_roll(game):
            note_beaching(game, craft)
        game.then(choose_craft, True)


@crossing.step
async def choose_craft(game: Game, before_any_roll: bool) -> None:
    """Ruling: craft that are already at the shore go first, since they have nothing to roll."""
    waiting = _still_to_roll(game)
    if (beached := next((unit for unit in waiting if unit.has(Beached)), None)) is not None:
        game.mark(beached.id, HasRolled())
        game.then(come_ashore, beached.id)
        game.then(choose_craft, before_any_roll)
        return
    offers: list[Offer] = [
        Order("roll", "Roll", unit=unit.id, step=take_turn) for unit in waiting
    ] or [Offer("done", "Stay at anchor")]
    if before_any_roll:
        hint = "It must then keep crossing, and cannot fire until it is ashore."
        anchored = (unit for unit in game.units(attacker(game)) if unit.has(Anchored))
        offers += [
            Order("cut", "Cut loose", unit=unit.id, hint=hint, step=cut_loose) for unit in anchored
        ]
    first = waiting[0] if waiting else None
    await give_order(
        game,
        attacker(game),
        "Choose the next craft to roll for."
        if waiting
        else f"Cut {a_raft(game)} loose, or leave it at anchor.",
        offers,
        rule="jengen.river-roll",
        default_label="" if first is None else f"Roll for {first.name}",
        subject=None if first is None else first.id,
        hint="Anchors can be cut only before the first roll."
        if len(offers) > max(len(waiting), 1)
        else "",
        progress=_progress(game),
        repeats=True,
    )


@crossing.step
async def cut_loose(game: Game, unit_id: UnitId) -> None:
    unit = game.unmark(unit_id, Anchored)
    game.record("jengen.anchor", f"{unit.name} is cut loose", about=unit)
    game.then(choose_craft, True)


@crossing.step
async def take_turn(game: Game, unit_id: UnitId) -> None:
    game.then(river_roll, unit_id)
    game.mark(unit_id, HasRolled())
    game.then(come_ashore, unit_id)
    game.then(choose_craft, False)


@crossing.step
async def river_roll(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    result = ADRIFT if unit.has(Unnerved) else await _roll_and_reroll(game, unit)
    game.unmark(unit_id, Unnerved)
    distance = game.roll(_dice_for(game, result), "inches")
    means = "out of control" if result == ADRIFT else f"a move of {inches(distance)}"
    outcome = f"{unit.does('roll')} a {result}: {means}"
    detail = "panic makes it a 1" if unit.has(Unnerved) else ""
    game.record(
        "jengen.river-roll",
        outcome,
        RiverRoll(unit_id, result, distance),
        about=unit,
        detail=detail,
    )
    if result == ADRIFT:
        drift_downstream(game, unit, distance, _still_to_roll(game))
    else:
        await _steer(game, unit, distance, result)


def _dice_for(game: Game, result: int) -> Dice:
    longer_five = result == 5 and game.option("five_moves", "8") == "8+d6"
    return RIVER_TABLE[6 if longer_five else result]


async def _roll_and_reroll(game: Game, unit: Unit) -> int:
    """Nobody is asked to reroll the best result."""
    result = game.roll(D6, "river")
    dice = _dice_for(game, result)
    if not (unit.has(OnRaft) and unit.characters) or dice == RIVER_TABLE[6]:
        return result
    means = (
        f'a drift of {dice}" downstream' if result == ADRIFT else f"a move of {inches(dice.most)}"
    )
    if await game.confirm(
        unit.id,
        f"{unit.does('roll')} a {result}: {means}.",
        "Reroll",
        f"Keep the {result}",
        rule="jengen.reroll",
        default=result <= WORTH_A_REROLL,
        hint='A character lets you reroll once. A 1 drifts, a 2 is 4", and a 6 is 8+D6".',
        dice=(result,),
        repeats=True,
    ):
        game.record(
            "jengen.reroll",
            f"{unit.does('reroll')} a {result}",
            about=unit,
        )
        return game.roll(D6, "reroll")
    return result


async def _steer(game: Game, unit: Unit, distance: int, result: int) -> None:
    craft = f"{unit.possessive} {word_for(game, 'raft')}" if unit.has(OnRaft) else unit.name
    ask = Steer(game, unit, distance)
    answer = await game.choose(
        unit.id,
        f"Steer the {craft} {inches(distance)}.",
        [Offer("steer", "Steer", ask, unit.id)],
        rule="jengen.steer",
        hint="Drag it, or click where it should go.",
        default_label="Follow the river" if bound(game).along_to else "Straight for the shore",
        progress=_progress(game),
        dice=(result,),
        repeats=True,
    )
    assert isinstance(answer.value, Placement)
    moved = game.change(unit.id, pose=answer.value.pose)
    gone = inches(unit.centre.distance(moved.centre))
    reached = ", to the shore" * note_beaching(game, moved)
    game.record(
        "jengen.steer",
        f"{unit.does('steer' if unit.has(OnRaft) else 'swim')} {gone}{reached}",
        about=unit,
        detail=ask.shortfall(answer.value),
    )
