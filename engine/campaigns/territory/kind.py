"""The territory campaign, gathered."""

from typing import cast

from engine.campaigns.entries import Amend, HandIn, Join, Result, Retire
from engine.campaigns.kind import CampaignKind
from engine.campaigns.register import amend
from engine.campaigns.terms import Charter
from engine.campaigns.territory import armies, challenges, entries, founding, season, spoils, umpire
from engine.campaigns.territory.chart import LeagueTerms
from engine.campaigns.territory.questions import questions
from engine.campaigns.territory.standings import bulletin
from engine.campaigns.territory.state import League


def _begin(charter: Charter) -> League:
    return League(charter, chart=cast(LeagueTerms, charter.terms).chart)


TERRITORY: CampaignKind[League] = CampaignKind(
    id="territory",
    terms=LeagueTerms,
    begin=_begin,
    rules={
        Join: founding.join,
        Amend: amend,
        entries.Found: founding.found,
        entries.Discard: founding.discard,
        entries.Crown: founding.crown,
        entries.Challenge: challenges.challenge,
        entries.Escalate: challenges.escalate,
        entries.SendSpies: challenges.send_spies,
        entries.Stake: challenges.stake,
        entries.UseBonuses: armies.use_bonuses,
        HandIn: armies.hand_in,
        Result: spoils.report,
        entries.Swap: spoils.swap,
        entries.TakeSpoils: spoils.take_spoils,
        entries.EndWeek: season.end_week,
        Retire: umpire.retire_player,
        entries.CallOff: umpire.call_off,
        entries.Grant: umpire.grant,
        entries.LoadChart: umpire.load_chart,
    },
    questions=questions,
    bulletin=bulletin,
    length="weeks",
    trial_length=3,
)
