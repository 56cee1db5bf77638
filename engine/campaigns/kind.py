"""A kind of campaign: its data, a rule for each entry, and what it asks and shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.campaigns.bulletin import Bulletin
from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Entry
from engine.campaigns.questions import Question
from engine.campaigns.state import CampaignState
from engine.campaigns.terms import CAMPAIGN_DATA, Charter, Terms
from engine.storage.files import read_toml
from engine.storage.rulebook import Rulebook, RulesFile

S = TypeVar("S", bound=CampaignState)


@dataclass(frozen=True)
class CampaignKind(Generic[S]):
    id: str
    """Also its folder in assets/campaigns/."""
    terms: type[Terms]
    begin: Callable[[Charter], S]
    rules: Mapping[type[Entry], Callable[[S, Any, Clerk], S]]
    """Each takes an entry in and logs it, or raises `Refused`."""
    questions: Callable[[S], Iterable[Question]]
    """The most pressing first. Answering the first that has a default must lead to an end."""
    bulletin: Callable[[S], Bulletin]
    length: str
    """The option that sets how many weeks or turns it lasts."""
    trial_length: int
    trial_players: int = 6
    trial_armies: Sequence[str] = (
        *("Empire", "Warriors of Chaos", "High Elves", "Beastmen"),
        *("Dwarfs", "Vampire Counts", "Daemons"),
    )
    """The peoples that `campaign simulate` signs up, in turn."""

    def usual_terms(self) -> Terms:
        return read_toml(CAMPAIGN_DATA / self.id / "campaign.toml", self.terms)

    def rulebook(self) -> Rulebook:
        files = (CAMPAIGN_DATA / self.id / "rules.toml", CAMPAIGN_DATA / "rules.toml")
        return Rulebook(tuple(s for file in files for s in read_toml(file, RulesFile).sections))
