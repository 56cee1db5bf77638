"""The warlord of an army with officers, and his trait."""

from dataclasses import replace

from engine.armies.troops import Category
from engine.core.cards import Card, Note
from engine.core.dice import D3, D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Memory, Status
from engine.core.units import Model, SideId, UnitId, Whereabouts
from engine.rules.squads.command import OFFICER, SENIOR, Voice
from engine.rules.squads.keywords import PREFERRED_ENEMY
from engine.rules.squads.morale import MayShrugOffLosses
from engine.rules.squads.opening import SCOUT
from engine.rules.squads.phases import MUSTER
from engine.rules.squads.queries import Grants
from engine.rules.squads.traits import CHARACTER, RELENTLESS, is_vehicle
from engine.table.geometry import TOUCH

warlords = Module("warlords")

warlords.enforces("Chain of Command")
TRAITS = {
    1: "some of his squads scout ahead",
    2: "his unit has Preferred Enemy",
    3: 'losses cause no morale checks within 12" of him',
    4: "his unit is Relentless",
    5: 'his orders reach 18"',
    6: "he gives one more order a turn",
}
STEADYING_RANGE = 12


class Warlord(Status, of=warlords):
    """Of a model."""

    trait: int


class Commands(Memory, of=warlords):
    appointed: tuple[SideId, ...] = ()
    scouts: tuple[UnitId, ...] = ()


def _trait(model: Model) -> int:
    warlord = model.status(Warlord)
    return 0 if warlord is None else warlord.trait


@warlords.during(MUSTER, order=-50)
async def appoint_warlords(game: Game) -> None:
    """A Senior Officer leads, or else the HQ character with the best Leadership."""
    for side in game.setup.scenario.sides:
        commands, units = game.recall(Commands) or Commands(), game.units(side, Whereabouts.RESERVE)
        staff = [(u, m) for u in units for m in u.models if game.has_rule(m, CHARACTER)]
        if side in commands.appointed or not any(game.has_rule(m, OFFICER) for _, m in staff):
            continue
        unit, model = max(staff, key=lambda pair: _seniority(game, pair[1]))
        trait, scouts = game.roll(D6, "trait"), commands.scouts
        if trait == 1:
            # Ruling: with no reserves to outflank with, D3 of the largest squads gain Scout.
            squads = sorted((u for u in units if not is_vehicle(u)), key=lambda u: -u.size)
            scouts += tuple(squad.id for squad in squads[: game.roll(D3, "units")])
        game.change_model(unit.id, model.marked(Warlord(trait)))
        game.remember(Commands((*commands.appointed, side), scouts))
        text = f"{model.title} is the warlord: {TRAITS[trait]}"
        game.record("squads.guard-traits", text, about=side)


def _seniority(game: Game, model: Model) -> tuple[bool, bool, int]:
    is_hq = model.troop.category is Category.HQ
    return game.has_rule(model, SENIOR), is_hq, model.profile.leadership


@warlords.adjusts(Grants)
def led_by_example(game: Game, query: Grants) -> Grants:
    unit, rules = query.unit, {2: PREFERRED_ENEMY, 4: RELENTLESS}
    gained = [rules[_trait(m)] for m in unit.models if m.statuses and _trait(m) in rules]
    if (commands := game.recall(Commands)) is not None and unit.id in commands.scouts:
        gained.append(SCOUT)
    return replace(query, rules=(*query.rules, *gained)) if gained else query


@warlords.adjusts(MayShrugOffLosses)
def steadying_presence(game: Game, query: MayShrugOffLosses) -> MayShrugOffLosses:
    unit = query.unit
    leaders = (m for own in game.units(unit.side) for m in own.models if _trait(m) == 3)
    gaps = (leader.disc.gap(model.disc) for leader in leaders for model in unit.models)
    return replace(query, does=True) if any(g <= STEADYING_RANGE + TOUCH for g in gaps) else query


@warlords.adjusts(Voice)
def commanding_voice(game: Game, voice: Voice) -> Voice:
    trait = _trait(voice.officer)
    return replace(
        voice, range=18 if trait == 5 else voice.range, orders=voice.orders + (trait == 6)
    )


@warlords.adjusts(Card)
def name_the_trait(game: Game, card: Card) -> Card:
    notes = (Note(f"Warlord: {TRAITS[_trait(m)]}.") for m in card.unit.models if _trait(m))
    return replace(card, notes=(*notes, *card.notes))
