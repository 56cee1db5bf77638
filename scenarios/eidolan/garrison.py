"""The garrison: what it may be, who is in it, and where it stands."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    DEPLOYMENT,
    Army,
    BadInput,
    Card,
    Category,
    Game,
    Memory,
    Module,
    Note,
    Point,
    Unit,
    UnitId,
    Verdict,
    Whereabouts,
    finish,
)
from engine.api.squads import (
    FLYING,
    INDEPENDENT,
    MUSTER,
    NO_FEAR,
    OFFICER,
    DeploymentArea,
    Grants,
    Refuge,
    deploy_all,
    deploy_army,
    has,
    injuries_of,
    mastery,
)

from .books import Roster, Soldier, garrison, horde, is_machine, nexus_of, soldiers, this_round
from .names import name_for

defence = Module("garrison")

MOST_POINTS = 1000
FROM_THE_EDGE = 6.01
WALLS, SANCTUM = 8.2, 2.2
"""How far from the nexus the squads and their leaders stand, until the player moves them."""
FORBIDDEN = ("Tank", "Flyer", FLYING)

for kind in ("Ogryn", "Ratling"):
    defence.enforces(kind)


class Posts(Memory, of=defence):
    """Where each unit began the last round."""

    centres: dict[UnitId, Point]


def broken_limits(army: Army) -> Iterator[str]:
    if not army.units:
        yield "it has no units"
    if army.points > MOST_POINTS:
        yield f"it costs {army.points:g} points, and the limit is {MOST_POINTS}"
    for entry in army.units:
        for troop in entry.troops:
            if troop.category is Category.HEAVY_SUPPORT or set(troop.rules) & set(FORBIDDEN):
                yield f"{entry.name} is Heavy Support, a tank or a flyer"


@defence.during(MUSTER, order=-110)
async def enrol(game: Game) -> None:
    if game.recall(Roster) is not None:
        return
    army = game.setup.armies[garrison(game)]
    for reason in broken_limits(army):
        raise BadInput(f"{army.name} cannot be the garrison: {reason}.")
    enrolled: list[Soldier] = []
    for model in (
        m for unit in game.units(garrison(game), Whereabouts.RESERVE) for m in unit.models
    ):
        taken = [soldier.model.name for soldier in enrolled]
        name = "" if is_machine(model) else name_for(game, model.troop, taken)
        enrolled.append(Soldier(replace(model, name=name)))
    game.remember(Roster(tuple(enrolled)))
    text = f"{len(enrolled)} defenders, worth {army.points:g} points, hold the temple"
    game.record("eidolan.garrison", text, about=garrison(game))


@defence.during(MUSTER, order=-70)
async def fall_in(game: Game) -> None:
    """Each squad is made up afresh from those of its soldiers who are fit."""
    fit = [replace(soldier.model, at=None) for soldier in soldiers(game, "fit")]
    for unit in game.state.units.values():
        if unit.side == garrison(game):
            models = tuple(model for model in fit if model.home == unit.id)
            place = Whereabouts.RESERVE if models else Whereabouts.GONE
            size = len(models) or unit.size
            game.change(
                unit.id, models=models, size=size, fallen=(), statuses=(), whereabouts=place
            )
            if unit.is_on_table and not models:
                game.record("eidolan.hospital", unit.does("stand down"), about=unit)
    if not soldiers(game, "fit", "hospital"):
        finish(game, Verdict(horde(game), "nobody is left to hold the temple", "eidolan.butchered"))


@defence.during(DEPLOYMENT, order=0)
async def take_posts(game: Game) -> None:
    """After the first round, each unit starts where it started the last."""
    if has_posts := game.recall(Posts) is not None:
        deploy_all(game, garrison(game))
    hint = 'Anywhere more than 6" from the edges. The Daemons may come from any side.'
    game.then(deploy_army, garrison(game), "eidolan.garrison", hint, has_posts)
    game.then(note_posts)


@defence.step
async def note_posts(game: Game) -> None:
    centres = (game.recall(Posts) or Posts({})).centres
    game.remember(Posts(centres | {unit.id: unit.centre for unit in game.units(garrison(game))}))


def _leads(game: Game, unit: Unit) -> bool:
    is_gifted = any(mastery(game, model) for model in unit.models)
    return is_gifted or has(game, unit, OFFICER) or has(game, unit, INDEPENDENT)


def _first_post(game: Game, unit: Unit) -> Point:
    """Leaders and psykers stand in the temple, and the rest round the walls, largest first."""
    mustered = [
        game.setup.muster(u) for u, (side, _) in game.setup.entries.items() if side == unit.side
    ]
    alike = [u for u in mustered if _leads(game, u) == _leads(game, unit)]
    ids = [u.id for u in sorted(alike, key=lambda u: -u.size)]
    place = ids.index(unit.id) if unit.id in ids else 0
    bearing = 90 + 90 * place + 45 * (place // 4 % 2)
    return nexus_of(game).towards(bearing, SANCTUM if _leads(game, unit) else WALLS)


@defence.adjusts(DeploymentArea)
def inside_the_edges(game: Game, query: DeploymentArea) -> DeploymentArea:
    unit = query.unit
    if unit.side != garrison(game):
        return query
    area = game.table.shape.grown(-FROM_THE_EDGE)
    if unit.is_on_table:
        return replace(query, area=area, post=unit.centre)
    post = (game.recall(Posts) or Posts({})).centres.get(unit.id) or _first_post(game, unit)
    return replace(query, area=area, post=post, facing=nexus_of(game).bearing(post))


@defence.adjusts(Grants)
def no_fear(game: Game, query: Grants) -> Grants:
    is_ours = query.unit.side == garrison(game)
    return replace(query, rules=(*query.rules, NO_FEAR)) if is_ours else query


@defence.adjusts(Refuge)
def back_to_the_nexus(game: Game, refuge: Refuge) -> Refuge:
    is_ours = refuge.unit.side == garrison(game)
    return replace(refuge, goal=nexus_of(game), leaves_table=False) if is_ours else refuge


@defence.adjusts(Card)
def service_records(game: Game, card: Card) -> Card:
    if card.unit.side != garrison(game):
        return card
    starts, notes = this_round(game).starts, []
    for model in card.unit.models:
        record = (
            f"{injury.source} in round {max(1, sum(start < injury.turn for start in starts))}"
            for injury in injuries_of(model)
        )
        if hurts := "; ".join(dict.fromkeys(record)):
            notes.append(Note(f"{model.title}: {hurts}."))
    return replace(card, tags=(*card.tags, NO_FEAR), notes=(*card.notes, *notes))
