"""Powers that call Daemons onto the table, from the armies' pools."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.lists import Entry
from engine.armies.troops import Category, TroopType
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Status
from engine.core.units import Model, SideId, Unit
from engine.rules.squads.arrivals import deep_strike
from engine.rules.squads.casualties import Toll
from engine.rules.squads.powers import POWERS, Manifested, fellows
from engine.rules.squads.psychic import MayManifest
from engine.rules.squads.status import Arrived
from engine.rules.squads.traits import CHARACTER, DAEMON, SWARMS
from engine.table.discs import Disc
from engine.table.geometry import TOUCH

conjuring = Module("conjuring")

BASIC_PACK = 10
PACKS = {
    "Summoning": {"Flesh Hound": 5, "Seeker": 5, "Flamer": 3, "Nurglings": 3},
    "Incursion": {"Bloodcrusher": 3, "Screamer": 3, "Plague Drone": 3, "Fiend": 3},
}


class Conjured(Status, of=conjuring):
    tag = "Summoned"


def _number(game: Game, power: str, entry: Entry) -> int:
    """How many of a kind the power brings. 0 if it cannot bring them."""
    troop, traits = entry.troop, game.rules.traits(entry.troop)
    if DAEMON not in traits:
        return 0
    if power == "Summoning" and troop.category is Category.TROOPS and SWARMS not in traits:
        return BASIC_PACK
    if troop.category is Category.HQ:
        return int(power == ("Possession" if troop.type is TroopType.MONSTER else "Sacrifice"))
    return PACKS.get(power, {}).get(troop.name, 0)


def choices(game: Game, side: SideId, power: str) -> Iterator[Entry]:
    """From the caster's own pool or, if he has none, the enemy's."""
    pool = game.setup.armies[side].pool or game.setup.armies[game.opponent(side)].pool
    for entry in pool:
        if number := _number(game, power, entry):
            yield entry.model_copy(update={"models": number, "files": min(number, 5), "others": ()})


def _victim(game: Game, unit: Unit, psyker: Model) -> tuple[Unit, Model]:
    """Ruling: the cheapest wound in range pays for a Sacrifice, and a character's life last."""

    def price(model: Model) -> tuple[bool, float]:
        is_fatal = model.wounds == 1 and game.has_rule(model, CHARACTER)
        return is_fatal, model.troop.points / model.profile.wounds

    reach = POWERS["Sacrifice"].range + TOUCH
    friends = ((friend, model) for friend in game.units(unit.side) for model in friend.models)
    near = (pair for pair in friends if pair[1].disc.gap(psyker.disc) <= reach)
    return min(near, key=lambda pair: price(pair[1]))


@conjuring.adjusts(MayManifest)
def who_conjures(game: Game, query: MayManifest) -> MayManifest:
    if query.power.kind != "conjuration":
        return query
    if query.unit.has(Conjured) and query.unit.has(Arrived):
        return replace(query, refusal="It was itself conjured this turn.")
    if next(choices(game, query.unit.side, query.power.name), None) is None:
        return replace(query, refusal="Neither army lists such Daemons.")
    return query


@conjuring.on(Manifested, when=lambda game, event: POWERS[event.power].kind == "conjuration")
async def conjure(game: Game, event: Manifested) -> None:
    unit, power, toll = game.unit(event.unit), POWERS[event.power], Toll(game)
    if (psyker := unit.model(event.caster)) is None:
        return
    entries = {entry.name: entry for entry in choices(game, unit.side, power.name)}
    offers = [
        Offer(name, f"{e.models} {name}" if e.models > 1 else name) for name, e in entries.items()
    ]
    answer = await game.choose(unit.id, f"What does {power.name} call?", offers, rule=power.rule)
    called = game.raise_unit(unit.side, entries[answer.offer])
    game.mark(called.id, Conjured())
    payer = unit
    if power.name == "Sacrifice":
        payer, victim = _victim(game, unit, psyker)
        toll.wound(payer.id, victim, 1, power.name)
    elif power.name == "Possession":
        toll.remove(unit.id, fellows(game, unit, psyker), power.name)
    price = f", and {payer.does('pay')} for it: {toll.outcome}" * bool(toll.wounds)
    toll.tell(power.rule, f"{unit.does('call up')} {called.name}{price}", unit)
    game.then(deep_strike, called.id, Disc(psyker.disc.centre, power.range + psyker.disc.radius))
