"""What a realm may field, and the battle that two such armies make."""

from dataclasses import replace
from typing import NamedTuple

from engine.armies.limits import Limit, broken_limits
from engine.armies.troops import TroopType
from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import HandIn
from engine.campaigns.refusals import LISTS, Refused
from engine.campaigns.register import check_the_troops, playing
from engine.campaigns.sides import sides_of, with_armies
from engine.campaigns.territory.challenges import contest_at
from engine.campaigns.territory.entries import UseBonuses
from engine.campaigns.territory.founding import ENTRY
from engine.campaigns.territory.judgement import best_first
from engine.campaigns.territory.state import (
    Clash,
    Contest,
    League,
    Spying,
    Stage,
    Territories,
    find,
    listed,
)
from engine.campaigns.words import units_of
from engine.core.battles import BattleSetup
from engine.rules.regiments.league.brief import LeagueBrief, Plot
from engine.rules.regiments.league.limits import (
    Bonus,
    LeagueArmy,
    league_limits,
    no_special_characters,
    war_limits,
)

BASE_ARMY, BONUS_CAP = "territory.base-army", "territory.bonus-cap"
MOST_BONUSES = {Clash.BORDER: 8, Clash.FINAL: 8, Clash.RAID: 3, Clash.WAR: 0}
PLOTS: dict[Spying, Plot] = {
    Spying.ASSASSIN: "assassin",
    Spying.SABOTAGE: "sabotage",
    Spying.BRIBE: "bribe",
    Spying.POISON: "poison",
}


class Levy(NamedTuple):
    """What a player may field."""

    points: float
    limits: tuple[Limit, ...]
    summary: str
    rule: str
    wishes: tuple[TroopType, ...] = ()
    """What it takes to use the bonuses."""


def with_bonuses(league: League, player: str) -> Territories:
    """Those of a realm that loosen its list, the most useful first."""
    held = (each for each in league.realms[player].territories if each.bonus.gifts)
    return best_first(league, player, held)


def bonuses_in_use(league: League, player: str) -> Territories:
    """In the player's next battle: those chosen, or else the most useful."""
    contest = league.contest_of(player)
    if contest is not None and player in contest.bonuses:
        return contest.bonuses[player]
    return with_bonuses(league, player)[: MOST_BONUSES[contest.clash if contest else Clash.BORDER]]


def bonus_of(league: League, player: str) -> Bonus:
    bonus = sum((territory.bonus for territory in bonuses_in_use(league, player)), Bonus())
    always = league.custom(player).always
    return bonus.model_copy(update={key: getattr(bonus, key) or least for key, least in always})


def levy_of(league: League, player: str) -> Levy:
    """For the battle in hand or, without one, for a Border Clash."""
    contest = league.contest_of(player)
    if contest is not None and (size := contest.war_size) is not None:
        summary = f"{size:,} points, by the ordinary army rules."
        return Levy(size, war_limits(size), summary, Clash.WAR.rule)
    army = LeagueArmy(bonus_of(league, player))
    return Levy(
        army.points, league_limits(army.bonus), army.summary, BASE_ARMY, _wishes(army.bonus)
    )


def _wishes(bonus: Bonus) -> tuple[TroopType, ...]:
    """The base army has room for one of each, so a bonus is used only by the second."""
    extras = {
        TroopType.MONSTER: bonus.monsters,
        TroopType.WAR_MACHINE: bonus.machines + bonus.machines_or_skirmishers,
    }
    return tuple(kind for kind, more in extras.items() if more for _ in range(1 + more))


def _mustering(league: League, player: str) -> Contest:
    if (contest := league.contest_of(player)) is None:
        raise Refused(LISTS, f"{player} has no battle to fight.")
    return contest_at(league, contest.id, Stage.BATTLE)


def use_bonuses(league: League, entry: UseBonuses, clerk: Clerk) -> League:
    player = playing(league, entry.player)
    contest = _mustering(league, player)
    if len(entry.territories) > (most := MOST_BONUSES[contest.clash]):
        rule = contest.clash.rule if contest.clash in (Clash.RAID, Clash.WAR) else BONUS_CAP
        raise Refused(rule, f"In a {contest.clash}, at most {most} territories give a bonus.")
    where = f"among {player}'s bonuses"
    used = find(entry.territories, with_bonuses(league, player), BONUS_CAP, where)
    again = ", and must hand in a new list" if player in contest.lists else ""
    clerk.note(BONUS_CAP, f"{player} draws on {listed(used)}{again}", contest.id)
    lists = {name: army for name, army in contest.lists.items() if name != player}
    bonuses = {**contest.bonuses, player: used}
    return league.with_contest(replace(contest, bonuses=bonuses, lists=lists))


def hand_in(league: League, entry: HandIn, clerk: Clerk) -> League:
    player, army = playing(league, entry.player), entry.army
    contest, levy = _mustering(league, player), levy_of(league, player)
    check_the_troops(army, league.players[player].people, ENTRY)
    for fault in no_special_characters(army):
        raise Refused("territory.no-named", fault)
    if faults := broken_limits(army, levy.limits):
        raise Refused(levy.rule, f"{army.name} is not legal for {player}. {' '.join(faults)}")
    clerk.note(levy.rule, f"{player} fields {army.points:,g} points", contest.id, units_of(army))
    # The bonuses are fixed with the list, so that a gift cannot change a battle in progress.
    bonuses = {**contest.bonuses, player: bonuses_in_use(league, player)}
    lists = {**contest.lists, player: army}
    return league.with_contest(replace(contest, bonuses=bonuses, lists=lists))


def battle_setup(league: League, contest: Contest) -> BattleSetup:
    for player in contest.players:
        if player not in contest.lists:
            raise Refused(LISTS, f"{player} has yet to hand in a list for {contest.id}.")
    armies = [contest.lists[player] for player in contest.players]
    setup = with_armies(league.terms.battle, league.battles[contest.id], armies)
    sides = dict(zip(contest.players, sides_of(setup), strict=True))
    brief = LeagueBrief(
        bonuses={side: bonus_of(league, player) for player, side in sides.items()},
        war_size=contest.war_size,
        plots={sides[name]: PLOTS[roll] for name, roll in contest.spying.items() if roll in PLOTS},
    )
    return setup.briefed(brief)
