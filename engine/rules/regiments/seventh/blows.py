"""Chargers strike first, only those in contact fight, and the fallen do not strike back."""

from dataclasses import replace

from engine.armies.troops import HIGHEST_VALUE
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit
from engine.rules.regiments.blows import Speed, Strikes
from engine.rules.regiments.duels import is_duelling
from engine.rules.regiments.fighters import Combatants, Fighters, fighters_of
from engine.rules.regiments.queries import Blow, Support
from engine.rules.regiments.status import Charged, RoundBegins

blows = Module("seventh_blows")

RULE = "seventh.blows"
AHEAD_OF_ANY_INITIATIVE = 2 * HIGHEST_VALUE

blows.supersedes("regiments.melee-to-hit", by=RULE)


class DrawnUp(Status, of=blows):
    """A unit's own models as a round began, and how many of them could strike."""

    lasts = Lasts.PHASE
    troopers: int
    fighting: int


def _is_rank_and_file(unit: Unit, group: Fighters) -> bool:
    return group.model.home == unit.id and not group.model.is_character


def _fighting(unit: Unit, groups: list[Fighters]) -> int:
    return sum(g.in_contact + g.supporting for g in groups if _is_rank_and_file(unit, g))


@blows.on(RoundBegins)
async def draw_up(game: Game, event: RoundBegins) -> None:
    unit = game.unmark(game.unit(event.unit).id, DrawnUp)
    game.mark(unit.id, DrawnUp(len(unit.troopers), _fighting(unit, fighters_of(game, unit))))


@blows.adjusts(Support)
def only_those_in_contact(game: Game, support: Support) -> Support:
    """Ruling: a special rule, such as Martial Prowess, still brings its rank to bear."""
    return replace(support, ranks=max(support.ranks - support.usual, 0), usual=0)


@blows.adjusts(Combatants)
def nobody_steps_up(game: Game, query: Combatants) -> Combatants:
    """Ruling: the fallen come from those who fight to the front, and a champion is the last."""
    unit = query.unit
    if (drawn_up := unit.status(DrawnUp)) is None or len(unit.troopers) >= drawn_up.troopers:
        return query
    groups = [replace(group) for group in query.fighters]
    still_standing = drawn_up.fighting - (drawn_up.troopers - len(unit.troopers))
    stepped_up = _fighting(unit, groups) - still_standing
    for group in groups:
        if stepped_up > 0 and _is_rank_and_file(unit, group) and not is_duelling(group.model):
            front = min(stepped_up, group.in_contact - group.with_champion)
            behind = min(stepped_up - front, group.supporting)
            group.in_contact -= front
            group.supporting -= behind
            stepped_up -= front + behind
    return replace(query, fighters=tuple(g for g in groups if g.in_contact + g.supporting))


@blows.adjusts(Blow)
def no_weapon_slows_a_charge(game: Game, blow: Blow) -> Blow:
    return replace(blow, strikes_last=False) if blow.unit.has(Charged) else blow


@blows.adjusts(Strikes)
def chargers_strike_first(game: Game, query: Strikes) -> Strikes:
    """Ruling: Always Strikes First goes even before a charger."""
    if not query.unit.has(Charged):
        return query
    strikes = (
        strike._replace(when=(Speed.USUAL, strike.when[1] + AHEAD_OF_ANY_INITIATIVE))
        if strike.when[0] is Speed.USUAL
        else strike
        for strike in query.strikes
    )
    return replace(query, strikes=tuple(strikes))
