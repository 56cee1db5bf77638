"""Works the map campaign's screens, pointing at banners and hexes."""

import pygame

from engine.campaigns.entries import Join
from engine.campaigns.journal import begin_campaign
from engine.campaigns.ledger import campaign_path, create_ledger
from engine.campaigns.map import entries
from engine.campaigns.map.hexes import hex_named
from engine.campaigns.map.kind import MAP
from engine.campaigns.map.state import Team
from tests.ui.campaigns.umpire import Umpire

SEED = 3
FOUR = {"Anna": "Empire", "Ben": "Beastmen", "Cleo": "High Elves", "Dev": "Daemons"}
NAMES = (
    *("Anna", "Ben", "Cleo", "Dev", "Edmund", "Fatima", "Gwendolyn", "Hamish"),
    *("Ingrid", "Joachim", "Kit", "Leopold", "Mwangi", "Nell", "Oswald", "Wolfgang"),
)
CLUB = dict(zip(NAMES, [*FOUR.values()] * 4, strict=True))


def signed_up(players=FOUR, computers=(), **options):
    campaign = begin_campaign(MAP, seed=SEED, options=options)
    for name, army in players.items():
        campaign = campaign.enter(Join(name=name, army=army, computer=name in computers))
    return campaign


def encamped(campaign):
    """Order has the bottom camps, and goes first."""
    campaign = campaign.enter(entries.Begin())
    campaign = campaign.enter(entries.TakeTurnOrder(goes_first=campaign.state.first is Team.ORDER))
    return campaign.enter(entries.PickCamps(edge="bottom"))


def at_war(campaign=None, **places):
    campaign = encamped(campaign or signed_up())
    for army, place in places.items():
        campaign = campaign.enter(entries.Place(army=army, hex=place))
    return campaign


class MapRoom(Umpire):
    def __init__(self, campaign, size=(1280, 720)):
        super().__init__(size=size)
        self.app.show_campaign(create_ledger(campaign, campaign_path("Albion")).path)
        self.campaign_screen = self.app.screen
        self.send()

    @property
    def war(self):
        return self.campaign_screen.desk.state

    @property
    def island(self):
        return self.campaign_screen.face.island

    @property
    def tab(self):
        return self.campaign_screen.tab.title

    @property
    def lit(self):
        return {str(place): route.cost for place, route in self.island.hand.reach.items()}

    def where(self, army):
        return str(self.war.banners[army].hex or "")

    def banner(self, army):
        return next(each.at for each in self.island.standings if each.banner.name == army)

    def hex(self, name):
        """Clear of any banner in it."""
        x, y = hex_named(name, "").centre
        return x, y - 0.7

    def pixel(self, where):
        if isinstance(where, str):
            return self.find(where)[0]
        return tuple(round(part) for part in self.island.chart.pixel(where))

    def march(self, army, place):
        self.drag(self.banner(army), self.hex(place))

    def pick(self, words):
        """From a list that can be searched."""
        self.type(words)
        self.key(pygame.K_RETURN)
