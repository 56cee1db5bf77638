"""Runs a territory campaign through its real entries, with typed dice.

club = Club(Anna=["Town", "Road", "Village"], Ben=["Temple", "River", "Road"])
battle = club.stake_out("Anna", "Ben")
club.report(battle, "Anna", dice="51")
"""

import pytest

from engine.armies.catalogue import ArmyFile
from engine.campaigns.computers import default_entry
from engine.campaigns.dice import read_faces
from engine.campaigns.entries import Join, Result
from engine.campaigns.journal import begin_campaign
from engine.campaigns.ledger import Ledger, create_ledger
from engine.campaigns.questions import Choose
from engine.campaigns.refusals import Refused
from engine.campaigns.territory.chart import usual_chart
from engine.campaigns.territory.entries import Challenge, Crown, Found, Grant
from engine.campaigns.territory.kind import TERRITORY
from engine.storage.armies import army_of

ANNA = "<b>Anna</b> & [/co]"
THREE = ["Bridge", "Road", "River"]


def roll_for(*names):
    return " ".join(usual_chart().named(name).rolls[:2] for name in names)


def army(*units):
    """Two Empire Core units, and these: each a troop's name, or a table as in an army file."""
    core = [{"troop": "Spearmen", "models": 10}, {"troop": "Swordsmen", "models": 10}]
    picks = [{"troop": unit} if isinstance(unit, str) else unit for unit in units]
    return army_of(ArmyFile(format=1, name="The list", unit=[*picks, *core]))


class Club:
    def __init__(self, path=None, options=None, **realms):
        """Each realm is Empire, and its first territory is its Capital."""
        begun = begin_campaign(TERRITORY, seed=1, options=options)
        self.ledger = Ledger(begun) if path is None else create_ledger(begun, path)
        for name, territories in realms.items():
            self.found(name, territories)

    def found(self, name, territories=THREE, people="Empire", **details):
        capital, *rest = territories
        self.enter(Join(name=name, army=people, **details))
        self.enter(Found(player=name, chosen=[capital]), roll_for("Road", "Road"))
        self.enter(Crown(player=name, territory=capital))
        self.enter(Grant(player=name, give=rest, take=["Road", "Road"]))

    def enter(self, entry, dice=""):
        """The dice must be just those that the entry needs."""
        return self.ledger.enter(entry, read_faces(dice))

    def refusal(self, entry, dice=""):
        before = self.campaign
        with pytest.raises(Refused) as refused:
            self.enter(entry, dice)
        assert self.campaign is before
        return refused.value

    def question(self, who, topic):
        asked = (q for q in self.campaign.questions if (q.who, q.topic) == (who, topic))
        return next(asked, None)

    def answer(self, who, topic, *keys, dice=""):
        return self.enter(self.question(who, topic).answer(keys), dice)

    def challenge(self, player, opponent):
        self.enter(Challenge(player=player, opponent=opponent))
        return self.league.contest_of(player).id

    def take_defaults(self, battle):
        while due := [
            q
            for q in self.campaign.questions
            if q.battle == battle and isinstance(q, Choose) and not q.is_optional
        ]:
            self.ledger.enter(default_entry(due[0]))

    def stake_out(self, player, opponent):
        """A challenge with no roll for war, and the default stakes."""
        battle = self.challenge(player, opponent)
        if self.question(player, "escalate"):
            self.answer(player, "escalate", "no")
        self.take_defaults(battle)
        return battle

    def report(self, battle, winner, dice="", **more):
        return self.enter(Result(battle=battle, winner=winner, **more), dice)

    def play(self, player, opponent, winner):
        """A whole battle, with the seed's dice."""
        battle = self.stake_out(player, opponent)
        self.ledger.enter(Result(battle=battle, winner=winner))
        self.take_defaults(battle)
        return battle

    def held(self, player):
        return sorted(territory.label for territory in self.realm(player).territories)

    def realm(self, player):
        return self.league.realms[player]

    @property
    def campaign(self):
        return self.ledger.campaign

    @property
    def league(self):
        return self.campaign.state
