"""Who gets a raft, and what being afloat allows and forbids."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.api import (
    DEPLOYMENT,
    NO_SAVE,
    Army,
    ArmyLimits,
    BadInput,
    Card,
    Game,
    Meter,
    Module,
    Note,
    Order,
    Permission,
    Platform,
    Terrain,
    Unit,
    UnitId,
    Whereabouts,
    charging_for,
)
from engine.api.regiments import (
    DeploymentArea,
    Flight,
    MayChooseToFlee,
    MayDeploy,
    MayJoin,
    MayMove,
    MayScout,
    Obstacles,
    defence_of,
)

from .banks import bound
from .berths import berths, starting_area
from .river import (
    Anchored,
    Beached,
    Crossing,
    OnRaft,
    Overboard,
    Swims,
    Unnerved,
    a_raft,
    attacker,
    crossing_of,
    is_afloat,
    is_borrowed,
    is_craft,
    is_machine,
    is_over_water,
    is_wheeled,
    word_for,
)

rafts = Module("rafts")

RAFT = Platform("planks", margin=0.5)
RAFT_TOUGHNESS = 6
RAFT_WOUNDS = 3
RAFT_POINTS = 10
ELBOW_ROOM = 1.0


def raft_costs(game: Game, army: Army) -> int:
    units = (game.setup.raise_unit(UnitId(e.name), attacker(game), e) for e in army.units)
    paying = (u for u in units if is_wheeled(u) and crossing_of(game, u) is Crossing.RAFT)
    return RAFT_POINTS * sum(unit.size for unit in paying)


@rafts.adjusts(ArmyLimits)
def rafts_are_paid_for(game: Game, query: ArmyLimits) -> ArmyLimits:
    if query.side != attacker(game):
        return query
    limits = charging_for(word_for(game, "rafts"), partial(raft_costs, game), query.limits)
    return replace(query, limits=limits)


@rafts.adjusts(DeploymentArea)
def a_raft_that_fits(game: Game, ground: DeploymentArea) -> DeploymentArea:
    unit = ground.unit
    if unit.side != attacker(game) or (way := crossing_of(game, unit)) is Crossing.FLY:
        return ground
    if not ground.backs_on_edge:
        beam = unit.block.depth + 2 * RAFT.margin + ELBOW_ROOM
        area = starting_area(ground.area, game.table.water, beam)
        ground = replace(ground, area=area, posts=(*berths(game, unit, area), *ground.posts))
    if way is not Crossing.RAFT:
        return ground
    return replace(ground, platform=RAFT, platform_over=game.table.water)


@rafts.forbids(MayDeploy)
def afloat_or_ashore(game: Game, query: MayDeploy) -> str | None:
    unit, table = query.unit, game.table
    if unit.side != attacker(game) or crossing_of(game, unit) is Crossing.FLY:
        return None
    is_aground = unit.hull.overlaps(table.water) and unit.hull.overlaps(table.land)
    return "It must start wholly in the water, or wholly on land." if is_aground else None


@rafts.adjusts(Obstacles)
def start_in_the_river(game: Game, way: Obstacles) -> Obstacles:
    """Ruling: rafts may start side by side, since their rims keep the troops 1" apart."""
    if way.purpose != "deploy" or way.unit.side != attacker(game):
        return way
    way = way.without(Terrain.WATER)
    if way.unit.platform is None:
        return way
    others = [other.id for other in game.units() if other.platform is not None]
    room = (b._replace(clearance=0) if b.key in others else b for b in way.at_the_end)
    return replace(way, at_the_end=tuple(room))


def _check_the_loan(game: Game) -> None:
    """What a scenario that borrows the rafts may have left out."""
    if game.table.water.is_empty:
        raise BadInput("jengen.rafts needs a feature of the kind 'water' in table.toml.")
    for script in ("crossing", "shore"):
        if not is_borrowed(game, script):
            raise BadInput(f"jengen.rafts needs jengen.{script} among the modules too.")


@rafts.during(DEPLOYMENT, order=-10)
async def drop_anchors(game: Game) -> None:
    _check_the_loan(game)
    if bound(game).along_to is not None:
        return
    for unit in game.units(attacker(game), Whereabouts.RESERVE):
        if is_machine(unit) and crossing_of(game, unit) is Crossing.RAFT:
            game.mark(unit.id, Anchored())


@rafts.orders(DEPLOYMENT)
def anchor_or_not(game: Game, unit: Unit) -> Iterator[Order]:
    if is_machine(unit) and unit.platform is not None:
        label = "Cross with the rest" if unit.has(Anchored) else "Lie at anchor"
        hint = "At anchor it stays put and may fire. Under way it cannot fire until it is ashore."
        yield Order("anchor", label, unit=unit.id, hint=hint, step=change_anchor)


@rafts.step
async def change_anchor(game: Game, unit_id: UnitId) -> None:
    if game.unit(unit_id).has(Anchored):
        game.unmark(unit_id, Anchored)
    else:
        game.mark(unit_id, Anchored())


@rafts.during(DEPLOYMENT, order=10)
async def put_out(game: Game) -> None:
    army = [embark(game, unit) for unit in game.units(attacker(game))]
    army = [unit for unit in army if is_over_water(game, unit)]
    ways = {way: [unit.name for unit in army if crossing_of(game, unit) is way] for way in Crossing}
    detail = "; ".join(
        f"{word_for(game, way.value)}: {', '.join(names)}" for way, names in ways.items() if names
    )
    cost = raft_costs(game, game.setup.armies[attacker(game)])
    total = game.setup.armies[attacker(game)].points + cost
    text = f"The army puts out, at {total:g} points with {cost} for {word_for(game, 'rafts')}"
    game.record("jengen.who-rafts", text, about=attacker(game), detail=detail)
    for unit in army:
        if unit.has(Anchored):
            game.record("jengen.anchor", f"{unit.name} lies at anchor", about=unit)


def embark(game: Game, unit: Unit) -> Unit:
    """From here on its raft keeps its size, however many fall. One on land needs none."""
    if unit.is_on_table and not is_over_water(game, unit):
        return game.unmark(unit.id, Anchored)
    if unit.platform is not None:
        game.change(unit.id, platform=replace(RAFT, size=(unit.block.width, unit.block.depth)))
        return game.mark(unit.id, OnRaft(RAFT_WOUNDS))
    return game.mark(unit.id, Swims()) if crossing_of(game, unit) is Crossing.SWIM else unit


@rafts.forbids(MayMove)
def carried_by_the_river(game: Game, query: Permission) -> str | None:
    return "It is afloat, and moves in the River phase." if is_afloat(query.unit) else None


@rafts.forbids(MayScout)
def nobody_scouts_the_river(game: Game, query: Permission) -> str | None:
    """Ruling: the attacker's scouts put out with everyone else."""
    return "It must cross the river." if query.unit.side == attacker(game) else None


@rafts.forbids(MayJoin)
def only_swimmers_board(game: Game, query: MayJoin) -> str | None:
    """Ruling: once the army has put out, only a swimming character may join a unit afloat."""
    barred = is_afloat(query.host) and not query.unit.has(Overboard)
    return f"{query.host.does('are')} afloat: only a swimmer can climb aboard." if barred else None


@rafts.forbids(MayChooseToFlee)
def nowhere_to_run(game: Game, query: Permission) -> str | None:
    return "There is nowhere to run on the water." if is_afloat(query.unit) else None


@rafts.adjusts(Flight)
def nobody_flees_afloat(game: Game, flight: Flight) -> Flight:
    """Ruling: a swimming monster panics as a raft does, and Terror makes neither flee."""
    if not is_craft(flight.unit) or flight.cause == "break" or flight.instead is not None:
        return flight
    will_drift = flight.cause == "casualties" and not flight.unit.has(Beached)
    return replace(flight, instead=lose_control if will_drift else cling_on)


@rafts.step
async def lose_control(game: Game, unit_id: UnitId) -> None:
    unit = game.mark(game.unit(unit_id).id, Unnerved())
    text = f"{unit.name} cannot flee, but the next river roll will be a 1"
    game.record("jengen.panic-afloat", text, about=unit)


@rafts.step
async def cling_on(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    game.record("jengen.panic-afloat", f"{unit.does('have')} nowhere to flee", about=unit)


@rafts.adjusts(Card)
def describe_the_raft(game: Game, card: Card) -> Card:
    unit = card.unit
    if not unit.is_on_table or (raft := unit.status(OnRaft)) is None:
        return card
    timbers = Meter(
        word_for(game, "raft").capitalize(),
        raft.wounds,
        RAFT_WOUNDS,
        f"T{RAFT_TOUGHNESS} · {raft.wounds} of {RAFT_WOUNDS} wounds",
    )
    drown = NO_SAVE - max(defence_of(game, unit, unit.troopers[-1]).armour, 2)
    risk = Note(f"If it sinks, {drown} in 6 drown in their armour.", "illegal")
    if is_wheeled(unit):
        risk = Note(f"If the {word_for(game, 'raft')} sinks, it is lost.", "illegal")
    elif not drown:
        risk = Note("If it sinks, they have no armour to drag them down.")
    states = tuple(f"On {a_raft(game)}" if tag == OnRaft.tag else tag for tag in card.states)
    return replace(card, states=states, meters=(timbers, *card.meters), notes=(risk, *card.notes))
