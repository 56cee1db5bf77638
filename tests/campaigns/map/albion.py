"""Runs a map campaign through its real entries, with typed dice.

albion = Albion(Anna="C4", Xan="C2")
battle = albion.attack("Anna", "C2")
albion.report(battle, "Anna", dice="1 4")

Names from A to M are Order's and play Empire. The rest are Disorder's, and play Skaven. Order moves
first, and has the bottom camps. Ruins stand in columns G and H.
"""

from dataclasses import replace

import pytest

from engine.armies.catalogue import ArmyFile
from engine.campaigns.dice import read_faces
from engine.campaigns.entries import HandIn, Join, Result
from engine.campaigns.journal import begin_campaign
from engine.campaigns.map import entries as e
from engine.campaigns.map.hexes import hex_named
from engine.campaigns.map.kind import MAP
from engine.campaigns.map.state import Stage
from engine.campaigns.refusals import Refused
from engine.storage.armies import army_of

RUINS = "78" * 4
OWN_TROOPS = {
    "Grand Marshal": {
        "like": "General of the Empire",
        "profile": "4 6 5 4 4 3 5 4 10",
        "points": 150,
        "rules": ["Special Character"],
    }
}
CORE = [
    {"troop": "Spearmen", "models": 20, "command": ["standard"]},
    {"troop": "Swordsmen", "models": 10},
    {"troop": "Knightly Orders", "models": 5},
]


def at(name):
    return hex_named(name, "")


def host(*units, core=CORE):
    """A legal Empire list for 1,000 points, with these: troops' names, or an army file's tables."""
    picks = [{"troop": unit} if isinstance(unit, str) else unit for unit in units]
    return army_of(ArmyFile(format=1, name="The list", unit=[*picks, *core], troops=OWN_TROOPS))


class Albion:
    def __init__(self, mountains=(), rivers=(), options=None, seed=1, **places):
        self.campaign = begin_campaign(MAP, seed=seed, options={"points": 1000, **(options or {})})
        for name in places:
            self.enter(Join(name=name, army="Empire" if name < "N" else "Skaven"))
        if not places:
            return
        self.begin()
        ground = {"mountains": tuple(map(at, mountains)), "rivers": tuple((at(r),) for r in rivers)}
        war = replace(self.war, island=replace(self.war.island, **ground))
        self.campaign = replace(self.campaign, state=war)
        for name in [army for army in self.war.banners if army not in places]:
            self.enter(e.Disband(army=name))
        for name, place in places.items():
            self.enter(e.Place(army=name, hex=place))

    def sign_up(self, **armies):
        for name, army in armies.items():
            people, _, team = army.partition("/")
            self.enter(Join(name=name, army=people, team=team))
        return self

    def begin(self):
        self.enter(e.Begin(), f"{RUINS} 61")
        self.enter(e.TakeTurnOrder(goes_first=True))
        self.enter(e.PickCamps(edge="bottom"))
        return self

    def enter(self, entry, dice=""):
        """The dice must be just those that the entry needs. Returns the rules that it logged."""
        self.campaign = self.campaign.enter(entry, read_faces(dice))
        return [note.rule for note in self.campaign.notes_on(len(self.campaign.lines))]

    def refusal(self, entry, dice=""):
        with pytest.raises(Refused) as refused:
            self.enter(entry, dice)
        return refused.value

    def question(self, who, topic):
        return next((q for q in self.campaign.questions if (q.who, q.topic) == (who, topic)), None)

    def answer(self, who, topic, *keys, dice=""):
        question = self.question(who, topic)
        return self.enter(question.answer(keys or question.default), dice)

    def move(self, army, *path):
        return self.enter(e.Move(army=army, path=path))

    def halt(self):
        if self.war.stage is Stage.MOVES:
            self.enter(e.EndMoves())

    def attack(self, army, *path):
        self.move(army, *path)
        self.halt()
        return self.war.battle_of(army).id

    def report(self, battle, winner, dice="", **more):
        return self.enter(Result(battle=battle, winner=winner, **more), dice)

    def hand_in(self, army, written):
        return self.enter(HandIn(player=army, army=written))

    def friendly(self, army, opponent, **more):
        self.enter(e.Friendly(army=army, opponent=opponent, **more))
        return list(self.war.battles)[-1]

    def end_turn(self):
        """With the default for whatever is due."""
        self.halt()
        while due := [q for q in self.campaign.questions if q.who and not q.is_optional]:
            self.answer(due[0].who, due[0].topic)
        return self.enter(e.EndTurn())

    def where(self, army):
        return (place := self.war.banners[army].hex) and str(place)

    def camps(self, team):
        return [str(place) for place, owner in self.war.camps.items() if owner == team]

    def honours(self, army):
        return [(each.bearer, each.boon.effect) for each in self.war.banners[army].honours]

    @property
    def war(self):
        return self.campaign.state
