"""What is asked at each stage of a challenge, and what a sensible player would answer."""

from collections.abc import Iterable, Iterator

from engine.campaigns.entries import HandIn
from engine.campaigns.questions import Choice, Choose, Fight, Muster, Question
from engine.campaigns.refusals import Refused
from engine.campaigns.terms import plain
from engine.campaigns.territory import entries
from engine.campaigns.territory.armies import (
    BONUS_CAP,
    MOST_BONUSES,
    battle_setup,
    bonuses_in_use,
    levy_of,
    with_bonuses,
)
from engine.campaigns.territory.challenges import ESCALATE, SPY_RING
from engine.campaigns.territory.judgement import best_first, worth
from engine.campaigns.territory.spoils import REPORT, prizes, share_of, unstaked, winner_of
from engine.campaigns.territory.state import Clash, Contest, League, Spying, Stage, Territory
from engine.core.orders import counted

WAR_SIZES = ("2000", "2500", "3000")
NO = "no"


def choices_of(territories: Iterable[Territory]) -> tuple[Choice, ...]:
    return tuple(Choice(territory.label, territory.effect) for territory in territories)


def labels_of(territories: Iterable[Territory]) -> tuple[str, ...]:
    return tuple(territory.label for territory in territories)


def _war_size(key: str) -> int | None:
    digits = key.replace(",", "").strip()
    if plain(key) != NO and not (digits.isdecimal() and len(digits) < 10):
        raise Refused(ESCALATE, f"Give the size of the war in points, or '{NO}', not '{key}'.")
    return None if plain(key) == NO else int(digits)


def _escalation(league: League, contest: Contest) -> Iterator[Question]:
    challenger, opponent = contest.players
    grudge = league.realms[challenger].grudges.get(opponent, 0)
    wars = (Choice(size, f"roll for a war of {size} points") for size in WAR_SIZES)
    yield Choose(
        who=challenger,
        topic="escalate",
        rule=ESCALATE,
        prompt=f"Roll for a {Clash.WAR} against {opponent}? It needs {grudge} or less on a D6.",
        battle=contest.id,
        choices=(*wars, Choice(NO, f"fight the {contest.clash}")),
        default=WAR_SIZES[:1],
        entry_for=lambda keys: entries.Escalate(battle=contest.id, size=_war_size(keys[0])),
    )


def _spies(_: League, contest: Contest) -> Iterator[Question]:
    def roll_by(player: str) -> Question:
        return Choose(
            who=player,
            topic="spies",
            rule=SPY_RING,
            prompt="Roll for your spies.",
            battle=contest.id,
            least=0,
            most=0,
            default=(),
            entry_for=lambda _: entries.SendSpies(battle=contest.id, player=player),
        )

    return map(roll_by, contest.spies_due)


def _stakes(league: League, contest: Contest) -> Iterator[Question]:
    return (_stake(league, contest, p) for p in contest.players if p not in contest.stakes)


def _stake(league: League, contest: Contest, owner: str) -> Question:
    chooser, count = contest.chooser_for(owner), contest.clash.stakes
    ranked = best_first(league, chooser, stakeable := league.realms[owner].stakeable)
    is_own, wanted = chooser == owner, counted(count, "territory", "territories")
    return Choose(
        who=chooser,
        topic="stake" if is_own else "raid",
        rule=contest.clash.rule,
        prompt=f"Stake {wanted}." if is_own else f"Choose which of {owner}'s territories to raid.",
        battle=contest.id,
        choices=choices_of(stakeable),
        least=count,
        most=count,
        default=labels_of(ranked[-count:] if is_own else ranked[:count]),
        entry_for=lambda keys: entries.Stake(
            battle=contest.id, player=chooser, owner=owner, territories=keys
        ),
    )


def _battle(league: League, contest: Contest) -> Iterator[Question]:
    for player in (each for each in contest.players if each not in contest.lists):
        is_spoilt = 0 < MOST_BONUSES[contest.clash] < len(with_bonuses(league, player))
        if is_spoilt and player not in contest.bonuses:
            yield _bonuses(league, contest, player)
        yield muster_of(league, contest, player)
    yield Fight(
        who=None,
        topic="result",
        rule=REPORT,
        prompt=f"{league.battles[contest.id].heading}. Play it, or enter its result.",
        battle=contest.id,
        commanders=contest.players,
        setup=lambda: battle_setup(league, contest),
    )


def _bonuses(league: League, contest: Contest, player: str) -> Question:
    most = MOST_BONUSES[contest.clash]
    return Choose(
        who=player,
        topic="bonuses",
        rule=BONUS_CAP,
        prompt=f"Choose up to {most} territories to give their bonus, or let the default stand.",
        battle=contest.id,
        is_optional=True,
        choices=choices_of(with_bonuses(league, player)),
        least=0,
        most=most,
        default=labels_of(bonuses_in_use(league, player)),
        entry_for=lambda keys: entries.UseBonuses(player=player, territories=keys),
    )


def muster_of(league: League, contest: Contest | None, player: str) -> Muster:
    """It can be answered again until the result is in. With no contest it is only a plan."""
    levy, battle = levy_of(league, player), None if contest is None else contest.id
    return Muster(
        who=player,
        topic="list",
        rule=levy.rule,
        prompt=f"Hand in a list, if the battle is to be played here. {levy.summary}",
        battle=battle,
        is_optional=True,
        people=league.players[player].people,
        points=levy.points,
        limits=levy.limits,
        name=f"{player}'s army",
        lots=f"{league.charter.seed}/{battle}/{player}",
        wishes=levy.wishes,
        entry_for=lambda army: HandIn(player=player, army=army),
    )


def _swap(league: League, contest: Contest) -> Iterator[Question]:
    winner = winner_of(league, contest)
    loser = contest.opponent(winner)
    swaps = {
        f"{other.name} for {out.name}": (out, other)
        for out in contest.stakes[loser]
        for other in unstaked(league, contest)
        if other != out
    }
    gains = {NO: 0.0} | {
        key: worth(league, winner, other) - worth(league, winner, out)
        for key, (out, other) in swaps.items()
    }

    def entry_for(keys: tuple[str, ...]) -> entries.Swap:
        if plain(keys[0]) == NO:
            return entries.Swap(battle=contest.id)
        other, _, out = plain(keys[0]).partition(" for ")
        if keys[0] in swaps:
            out, other = labels_of(swaps[keys[0]])
        return entries.Swap(
            battle=contest.id, stake=out or contest.stakes[loser][0].label, other=other
        )

    offered = (Choice(key, other.effect) for key, (_, other) in swaps.items())
    yield Choose(
        who=winner,
        topic="swap",
        rule=Spying.MAPS.rule,
        prompt=f"Your stolen maps can put another of {loser}'s territories at stake.",
        battle=contest.id,
        choices=(Choice(NO, "leave the stake as it is"), *offered),
        default=(max(gains, key=gains.__getitem__),),
        entry_for=entry_for,
    )


def _spoils(league: League, contest: Contest) -> Iterator[Question]:
    winner = winner_of(league, contest)
    share = share_of(contest, winner)
    yield Choose(
        who=winner,
        topic="spoils",
        rule=contest.clash.rule,
        prompt=f"Take {share} of the spoils. {contest.opponent(winner)} has the rest.",
        battle=contest.id,
        choices=choices_of(prizes(contest)),
        least=share,
        most=share,
        default=labels_of(best_first(league, winner, prizes(contest))[:share]),
        entry_for=lambda keys: entries.TakeSpoils(battle=contest.id, territories=keys),
    )


ASKED_AT = {
    Stage.ESCALATION: _escalation,
    Stage.SPIES: _spies,
    Stage.STAKES: _stakes,
    Stage.BATTLE: _battle,
    Stage.SWAP: _swap,
    Stage.SPOILS: _spoils,
}
