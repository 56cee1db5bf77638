"""The kinds of campaign, by id."""

from typing import Any

from engine.campaigns.kind import CampaignKind
from engine.campaigns.map.kind import MAP
from engine.campaigns.territory.kind import TERRITORY

KINDS: dict[str, CampaignKind[Any]] = {kind.id: kind for kind in (TERRITORY, MAP)}
