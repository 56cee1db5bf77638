"""How a campaign says no, and the ids of the rules that every kind of campaign shares."""

from engine.errors import BadInput

PLAYERS = "campaign.players"
DICE = "campaign.dice"
LISTS = "campaign.lists"
RESULTS = "campaign.results"
UMPIRE = "campaign.umpire"
STRIKING = "campaign.strike-out"


class Refused(BadInput):
    """An entry that breaks a rule. The campaign is unchanged."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(f"{reason} [{rule}]")
        self.rule = rule
        self.reason = reason
