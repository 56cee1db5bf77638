"""Each kind of campaign's own screens, by the kind's id."""

from engine.ui.screens.campaigns.face import AnyFace
from engine.ui.screens.campaigns.map.face import MapFace
from engine.ui.screens.campaigns.territory.face import TerritoryFace

FACES: dict[str, type[AnyFace]] = {
    "territory": TerritoryFace,
    "map": MapFace,
}
