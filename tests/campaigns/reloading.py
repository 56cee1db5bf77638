"""Proves that a campaign could have been closed and opened again after any entry."""

from dataclasses import replace

from engine.campaigns.dice import Kept
from engine.campaigns.file_format import decode_campaign, encode

CLUB_SIZES = (2, 3, 4, 5, 6, 7, 10, 13, 16)
"""Every small one, and then odd and even up to the largest."""


def check_every_entry_reads_back(steps):
    """A journal only grows, so its last file holds each earlier one, and one reading tries all."""
    saved = decode_campaign(encode(steps[-1]))
    loaded = decode_campaign(encode(replace(steps[-1], lines=())))
    for line, campaign in zip(saved.lines, steps, strict=True):
        loaded = loaded.reading(line, Kept(line.throws))
        assert line.throws == campaign.lines[-1].throws
        assert campaign.lines == steps[-1].lines[: line.number]
        assert _comparable(loaded.state) == _comparable(campaign.state)
    assert loaded.log == steps[-1].log


def _comparable(state):
    """Troops are compared by identity, so lists are compared as they are written."""
    if not hasattr(state, "banners"):
        return state
    lists = [banner.army and banner.army.model_dump() for banner in state.banners.values()]
    banners = {name: replace(banner, army=None) for name, banner in state.banners.items()}
    return replace(state, banners=banners, past=()), lists
