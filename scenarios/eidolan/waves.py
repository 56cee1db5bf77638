"""Rolling a wave, choosing what it is made of, and bringing it on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from engine.api import (
    D6,
    DEPLOYMENT,
    BadInput,
    Card,
    Category,
    Dice,
    Entry,
    Form,
    Game,
    Module,
    Note,
    Permission,
    Point,
    Report,
    Row,
    Section,
    Shape,
    Status,
    TroopType,
    counted,
)
from engine.api.squads import (
    MUSTER,
    SWARMS,
    DeploymentArea,
    MayInfiltrate,
    deploy_all,
    deploy_army,
)

from .books import horde, is_real, this_round
from .hallowed_ground import Hallowed, banished_at, value_of

waves = Module("waves")

INFANTRY, FAST, ELITE, LIGHT_HQ, HEAVY_HQ = (
    "infantry",
    "Fast Attack",
    "Elite",
    "light HQ",
    "heavy HQ",
)
HORDES = {face: (INFANTRY, f"D6+{face}") for face in range(1, 7)}
NIGHTMARES = {
    1: (FAST, "D3"),
    2: (FAST, "D6"),
    3: (ELITE, "1"),
    4: (ELITE, "D3"),
    5: (LIGHT_HQ, "1"),
    6: (HEAVY_HQ, "1"),
}
USUAL_ROLLS = (6, 2)
FINAL_ROLLS = {4: (8, 3), 5: (8, 2), 6: (6, 2)}
"""On Hordes and on Nightmares, by the number of the last round."""
EDGES = ("north", "east", "south", "west")
ENTRY_REACH = 12


class Slot(NamedTuple):
    title: str
    kind: str
    models: int
    dice: tuple[int, ...]


class Enters(Status, of=waves):
    edge: str


class Warlord(Status, of=waves):
    tag = "Warlord"


def kind_of(entry: Entry) -> str:
    troop = entry.troop
    if troop.category is Category.HQ:
        return HEAVY_HQ if troop.type is TroopType.MONSTER else LIGHT_HQ
    kinds = {Category.TROOPS: INFANTRY, Category.FAST_ATTACK: FAST, Category.ELITES: ELITE}
    return kinds.get(troop.category, "")


def pool_of(game: Game, kind: str) -> dict[str, Entry]:
    return {e.name: e for e in game.setup.armies[horde(game)].pool if kind_of(e) == kind}


@waves.during(MUSTER, order=-110)
async def check_pool(game: Game) -> None:
    army = game.setup.armies[horde(game)]
    if army.units:
        raise BadInput(
            f"{army.name} cannot be the Daemons: waves come from a pool, not from units."
        )
    for kind in (INFANTRY, FAST, ELITE, LIGHT_HQ, HEAVY_HQ):
        if not pool_of(game, kind):
            raise BadInput(f"{army.name} cannot be the Daemons: its pool has no {kind}.")


def roll_wave(game: Game) -> Iterator[Slot]:
    now = this_round(game)
    rolls = FINAL_ROLLS.get(now.number, USUAL_ROLLS) if now.is_last else USUAL_ROLLS
    if rolls != USUAL_ROLLS:
        text = f"The last wave has {rolls[0]} rolls on Hordes and {rolls[1]} on Nightmares"
        game.record("eidolan.final-wave", text, about=horde(game))
    for name, table, times in zip(
        ("Hordes", "Nightmares"), (HORDES, NIGHTMARES), rolls, strict=True
    ):
        for number in range(1, times + 1):
            kind, size = table[face := game.roll(D6, name)]
            faces = game.roll_faces(dice := Dice.parse(size), "models")
            game.record("eidolan.wave", f"{name}: {dice.total(faces)} {kind}", about=horde(game))
            yield Slot(f"{name} {number}", kind, dice.total(faces), (face, *faces))
    if now.is_last:
        game.record("eidolan.warlord", "The Daemon warlord takes the field", about=horde(game))
        yield Slot("Warlord", HEAVY_HQ, 1, ())


@waves.during(DEPLOYMENT, order=10)
async def muster_wave(game: Game) -> None:
    side, slots, form = horde(game), list(roll_wave(game)), Form()
    for slot in slots:
        pool = pool_of(game, slot.kind)
        usual = [name for name, entry in pool.items() if SWARMS not in entry.troop.rules]
        form.add(slot.title, list(pool), game.draw_lot(usual or list(pool)))
    pairs = [" and ".join(pair) for pair in combinations(EDGES, 2)]
    form.add("Edges", pairs, game.draw_lot(pairs))
    total = sum(slot.models * value_of(_entry(game, slot, form).troop) for slot in slots)
    rows = (
        Row((s.title, f"{s.models} {s.kind}"), s.dice, offers=form.keys(s.title)) for s in slots
    )
    edges = Row(("Edges 5 and 6", "twice as likely"), offers=form.keys("Edges"))
    report = Report(
        f"Muster the wave for round {this_round(game).number}",
        f"It is worth {total}, and is banished when it has lost {banished_at(total)}.",
        (Section("The wave", tuple(rows)), Section("Where it comes from", (edges,))),
    )
    prompt, hint = "Choose what each roll brings.", "A choice has been made for each. Change any."
    await form.fill_in(
        game, side, prompt, "Send the wave", lambda: report, rule="eidolan.wave", hint=hint
    )
    game.remember(Hallowed(total))
    text = f"The wave is worth {total}, and will be banished at {banished_at(total)}"
    game.record("eidolan.hallowed-ground", text, about=side)
    faces = (*EDGES, *form.chosen["Edges"].split(" and "))
    for slot in slots:
        unit, edge = (
            game.raise_unit(side, _entry(game, slot, form)),
            faces[game.roll(D6, "edge") - 1],
        )
        game.mark(unit.id, Enters(edge))
        if slot.title == "Warlord":
            game.mark(unit.id, Warlord())
        text = f"{unit.does('come')} from the {edge}"
        game.record("eidolan.surrounded", text, about=unit, detail=counted(unit.size, "model"))
    if not is_real(game):
        deploy_all(game, side)
        hint = 'Each unit may slide along its own edge, within 12" of the middle.'
        game.then(deploy_army, side, "eidolan.surrounded", hint, True)


def _entry(game: Game, slot: Slot, form: Form) -> Entry:
    entry = pool_of(game, slot.kind)[form.chosen[slot.title]]
    name = entry.name if slot.models > 1 else entry.troop.name
    return Entry(name=name, troop=entry.troop, models=slot.models, files=min(slot.models, 5))


@waves.adjusts(DeploymentArea)
def along_its_edge(game: Game, query: DeploymentArea) -> DeploymentArea:
    if (enters := query.unit.status(Enters)) is None:
        return query
    width, depth = game.table.width, game.table.depth
    middles = ((width / 2, depth), (width, depth / 2), (width / 2, 0), (0, depth / 2))
    middle = Point(*map(float, middles[EDGES.index(enters.edge)]))
    along = middle.bearing(game.table.shape.centre) + 90
    return replace(
        query,
        area=Shape.disc(middle, ENTRY_REACH).shared(game.table.shape),
        post=middle,
        edge=(middle.towards(along, ENTRY_REACH), middle.towards(along, -ENTRY_REACH)),
    )


@waves.forbids(MayInfiltrate)
def no_short_cuts(game: Game, query: Permission) -> str | None:
    return "A wave comes on by the edges." if query.unit.side == horde(game) else None


@waves.adjusts(Card)
def warlords_trait(game: Game, card: Card) -> Card:
    notes = [Note("Daemon warlord traits are not enforced.")] * card.unit.has(Warlord)
    return replace(card, notes=(*card.notes, *notes))
