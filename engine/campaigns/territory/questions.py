"""What the league is waiting for, and what a sensible player would answer."""

from collections.abc import Iterator
from random import Random

from engine.campaigns.questions import Choice, Choose, Question
from engine.campaigns.territory import entries
from engine.campaigns.territory.challenges import CHALLENGE, objection
from engine.campaigns.territory.founding import CAPITAL, START, START_LIMITS, is_useless
from engine.campaigns.territory.judgement import best_first, likeliest_foe
from engine.campaigns.territory.season import FINAL
from engine.campaigns.territory.state import League, Territory, without
from engine.campaigns.territory.steps import ASKED_AT, choices_of, labels_of
from engine.core.orders import counted

GOOD_STARTS = 5
"""The computer chooses its starting territories from this many of the best."""


def questions(league: League) -> Iterator[Question]:
    players = [player.name for player in league.active]
    for player in () if league.is_closed else players:
        yield from _founding(league, player)
    for contest in league.contests.values():
        yield from ASKED_AT[contest.stage](league, contest)
    if not league.is_closed:
        free = [p for p in players if league.realms[p].capital and not league.contest_of(p)]
        for player in sorted(free, key=lambda each: len(league.games[each])):
            yield from _challenge(league, player, free)
        yield _end_of_the_week(league)


def _founding(league: League, player: str) -> Iterator[Question]:
    realm, custom = league.realms[player], league.custom(player)
    if realm.capital is not None:
        return
    lands = [Territory(land) for land in league.chart.territory if not land.is_spy_ring]
    if not realm.territories:
        count, best = custom.chooses, list(best_first(league, player, lands)[:GOOD_STARTS])
        Random(f"{league.charter.seed}/{player}").shuffle(best)
        wanted = counted(count, "starting territory", "starting territories")
        yield Choose(
            who=player,
            topic="start",
            rule=START,
            prompt=f"Choose {wanted}, and roll the rest." if count else "Roll your territories.",
            choices=choices_of(lands if count else ()),
            least=count,
            most=count,
            default=labels_of((best * count)[:count]),
            entry_for=lambda keys: entries.Found(player=player, chosen=keys),
        )
        return
    held = realm.territories
    useless = [each for each in held if is_useless(each, custom, without(held, [each]))]
    if useless and not all(is_useless(land, custom, held) for land in lands):
        yield Choose(
            who=player,
            topic="discard",
            rule=START_LIMITS,
            prompt="You may discard a territory that your army cannot use, and roll again.",
            is_optional=not league.players[player].is_computer,
            choices=choices_of(useless),
            default=labels_of(useless[:1]),
            entry_for=lambda keys: entries.Discard(player=player, territory=keys[0]),
        )
    seats = [each for each in realm.territories if not each.land.is_spy_ring]
    yield Choose(
        who=player,
        topic="capital",
        rule=CAPITAL,
        prompt="Name your Capital, which you can never lose.",
        choices=choices_of(seats),
        default=labels_of(best_first(league, player, seats)[:1]),
        entry_for=lambda keys: entries.Crown(player=player, territory=keys[0]),
    )


def _challenge(league: League, player: str, players: list[str]) -> Iterator[Question]:
    if not (open_to := [other for other in players if objection(league, player, other) is None]):
        return

    def hint(other: str) -> str:
        size = counted(len(league.realms[other].territories), "territory", "territories")
        grudge = league.realms[player].grudges.get(other)
        return f"{size}, and your grudge is {grudge}" if grudge else size

    foe = likeliest_foe(league, player, open_to)
    yield Choose(
        who=player,
        topic="challenge",
        rule=CHALLENGE,
        prompt="You may challenge another player.",
        is_optional=True,
        choices=tuple(Choice(other, hint(other)) for other in open_to),
        default=None if foe is None else (foe,),
        entry_for=lambda keys: entries.Challenge(player=player, opponent=keys[0]),
    )


def _end_of_the_week(league: League) -> Question:
    closes = " That closes the season: unreported battles lapse." * (league.week == league.weeks)
    return Choose(
        who=None,
        topic="end-week",
        rule=FINAL,
        prompt=f"End week {league.week} when its games are in.{closes}",
        is_optional=True,
        least=0,
        most=0,
        default=(),
        entry_for=lambda _: entries.EndWeek(),
    )
