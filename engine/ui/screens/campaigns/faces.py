"""Each kind of campaign's own screens, by the kind's id."""

from engine.ui.screens.campaigns.face import AnyFace

FACES: dict[str, type[AnyFace]] = {}
