"""From a challenge to the eve of its battle: its kind, the spies and the stakes."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.refusals import Refused
from engine.campaigns.register import playing, with_battle
from engine.campaigns.state import Battle
from engine.campaigns.territory.entries import Challenge, Escalate, SendSpies, Stake
from engine.campaigns.territory.founding import CAPITAL
from engine.campaigns.territory.state import (
    Clash,
    Contest,
    League,
    Spying,
    Stage,
    find,
    listed,
    without,
)
from engine.core.orders import counted

CHALLENGE, ESCALATE, SPY_RING = "territory.challenge", "territory.escalate", "territory.spy-ring"
MOST_RUNNING = 2
RAID_RATIO = 2
SMALLEST_WAR, LARGEST_WAR = 2000, 6000
SPY_REPORTS = {
    Spying.CAUGHT: "are caught, and the ring is destroyed",
    Spying.MAPS: "steal maps: after a win, another territory can be swapped for the enemy's stake",
    Spying.ASSASSIN: "hire an assassin, to strike an enemy character before the battle",
    Spying.SABOTAGE: "will sabotage an enemy war machine or mounted unit",
    Spying.BRIBE: "will bribe an enemy unit",
    Spying.POISON: "poison the enemy's supplies for the first turn",
}
AWAITED = {
    Stage.ESCALATION: (ESCALATE, "the challenger to say whether to roll for war"),
    Stage.SPIES: (SPY_RING, "the roll for spies"),
    Stage.STAKES: (Clash.BORDER.rule, "the stakes"),
    Stage.BATTLE: ("territory.report", "its result"),
    Stage.SWAP: (Spying.MAPS.rule, "the winner to use the stolen maps"),
    Stage.SPOILS: (Clash.BORDER.rule, "the winner to share the spoils"),
}


def contest_at(league: League, battle_id: str, stage: Stage) -> Contest:
    battle = league.battle(battle_id)
    if (contest := league.contests.get(battle.id)) is None:
        raise Refused("territory.report", f"{battle.id} ({battle.heading}) is already settled.")
    if contest.stage is not stage:
        rule, awaited = AWAITED[contest.stage]
        raise Refused(rule, f"{battle.id} ({battle.heading}) is waiting for {awaited}.")
    return contest


def objection(league: League, challenger: str, opponent: str) -> Refused | None:
    if league.is_closed:
        return Refused("territory.final", "The closing date has passed: only the final is left.")
    if challenger == opponent:
        return Refused(CHALLENGE, f"{challenger} must challenge someone else.")
    for player, other in ((challenger, opponent), (opponent, challenger)):
        if league.realms[player].capital is None:
            return Refused(CAPITAL, f"{player} cannot fight before naming a Capital.")
        if (contest := league.contest_of(player)) is not None:
            return Refused(CHALLENGE, f"{player} must first finish {contest.id}.")
        foes = [battle.opponent(player) for battle in league.games[player][-MOST_RUNNING:]]
        if foes == [other] * MOST_RUNNING and len(league.active) > 2:
            return Refused(CHALLENGE, f"{player} cannot play {other} three times running.")
    return None


def challenge(league: League, entry: Challenge, clerk: Clerk) -> League:
    players = playing(league, entry.player), playing(league, entry.opponent)
    if (refusal := objection(league, *players)) is not None:
        raise refusal
    sizes = {player: len(league.realms[player].territories) for player in players}
    smaller, larger = sorted(players, key=sizes.__getitem__)
    raider = smaller if sizes[larger] >= RAID_RATIO * sizes[smaller] else None
    clash = Clash.RAID if raider else Clash.BORDER
    contest = Contest(f"B{clerk.number}", players, clash, Stage.ESCALATION, raider)
    clerk.note(clash.rule, f"{players[0]} challenges {players[1]} to a {clash}", contest.id)
    league = with_battle(league, Battle(contest.id, clash.value, league.when, players))
    if league.realms[players[0]].grudges.get(players[1]) and _can_stake_a_war(league, contest):
        return league.with_contest(contest)
    return call_the_spies(league, contest)


def _can_stake_a_war(league: League, contest: Contest) -> bool:
    return all(len(league.realms[p].provinces) >= Clash.WAR.stakes for p in contest.players)


def escalate(league: League, entry: Escalate, clerk: Clerk) -> League:
    contest = contest_at(league, entry.battle, Stage.ESCALATION)
    challenger, opponent = contest.players
    grudge = league.realms[challenger].grudges.get(opponent, 0)
    if entry.size is None:
        clerk.note(ESCALATE, f"{challenger} does not roll for war", contest.id)
    elif not SMALLEST_WAR <= entry.size <= LARGEST_WAR:
        sizes = f"{SMALLEST_WAR:,} to {LARGEST_WAR:,} points"
        raise Refused(Clash.WAR.rule, f"A war is fought at {sizes}, not {entry.size:,}.")
    elif clerk.roll(f"{challenger}'s grudge") <= grudge:
        text = f"{challenger}'s grudge of {grudge} makes it a {Clash.WAR}, at {entry.size:,} points"
        clerk.note(ESCALATE, text, contest.id)
        contest = replace(contest, clash=Clash.WAR, war_size=entry.size)
    else:
        clerk.note(ESCALATE, f"{challenger}'s grudge of {grudge} is too slight for war", contest.id)
    return call_the_spies(league, contest)


def call_the_spies(league: League, contest: Contest) -> League:
    due = tuple(player for player in contest.players if league.realms[player].spy_ring)
    return _moved_on(league, replace(contest, spies_due=due))


def _moved_on(league: League, contest: Contest) -> League:
    is_staked = len(contest.stakes) == len(contest.players) or not contest.clash.stakes
    stage = Stage.SPIES if contest.spies_due else Stage.BATTLE if is_staked else Stage.STAKES
    league = with_battle(league, replace(league.battles[contest.id], title=contest.clash.value))
    return league.with_contest(replace(contest, stage=stage))


def send_spies(league: League, entry: SendSpies, clerk: Clerk) -> League:
    contest, player = contest_at(league, entry.battle, Stage.SPIES), playing(league, entry.player)
    realm = league.realms[player]
    if player not in contest.spies_due or realm.spy_ring is None:
        raise Refused(SPY_RING, f"{player} has no spies to roll for in {contest.id}.")
    spying = Spying(clerk.roll(f"{player}'s spies"))
    clerk.note(spying.rule, f"{player}'s spies {SPY_REPORTS[spying]}", contest.id)
    if spying is Spying.CAUGHT:
        league = league.holding(player, without(realm.territories, [realm.spy_ring]))
    if contest.clash is Clash.WAR and not _can_stake_a_war(league, contest):
        clash = Clash.RAID if contest.raider else Clash.BORDER
        contest = replace(contest, clash=clash, war_size=None)
        clerk.note(ESCALATE, f"{player} cannot now stake a war, so it is a {clash}", contest.id)
    due = tuple(other for other in contest.spies_due if other != player)
    spied = {**contest.spying, player: spying}
    return _moved_on(league, replace(contest, spies_due=due, spying=spied))


def stake(league: League, entry: Stake, clerk: Clerk) -> League:
    contest = contest_at(league, entry.battle, Stage.STAKES)
    clash, owner = contest.clash, league.battles[contest.id].side(entry.owner)
    realm, chooser = league.realms[owner], contest.chooser_for(owner)
    if owner in contest.stakes:
        raise Refused(clash.rule, f"{owner}'s stake is already named.")
    if playing(league, entry.player) != chooser:
        raise Refused(clash.rule, f"In this {clash}, {chooser} chooses {owner}'s stake.")
    if len(entry.territories) != clash.stakes:
        wanted = counted(clash.stakes, "territory", "territories")
        raise Refused(clash.rule, f"In a {clash}, each player stakes {wanted}.")
    staked = find(entry.territories, realm.territories, clash.rule, f"in {owner}'s realm")
    if any(territory not in realm.stakeable for territory in staked):
        raise Refused(CAPITAL, f"{owner}'s Capital can be staked only when nothing else is left.")
    text = f"{owner} stakes" if chooser == owner else f"{chooser} raids {owner}'s"
    clerk.note(clash.rule, f"{text} {listed(staked)}", contest.id)
    return _moved_on(league, replace(contest, stakes={**contest.stakes, owner: staked}))
