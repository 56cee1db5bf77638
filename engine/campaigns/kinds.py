"""The kinds of campaign, by id."""

from typing import Any

from engine.campaigns.kind import CampaignKind

KINDS: dict[str, CampaignKind[Any]] = {}
