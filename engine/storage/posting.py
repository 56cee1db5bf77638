"""Playing by file: the copy of a game that goes to the other player, and what they have missed."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from engine.bots.players import ELSEWHERE, HUMAN
from engine.core.history import History
from engine.core.units import SideId
from engine.storage.exports import export_text
from engine.storage.scribe import encode
from engine.storage.sitting import Sitting
from engine.storage.trust import name_folder

_ACROSS = {HUMAN: ELSEWHERE, ELSEWHERE: HUMAN}


def correspondent(players: Mapping[SideId, str]) -> SideId | None:
    return next((side for side, kind in players.items() if kind == ELSEWHERE), None)


def write_for(sitting: Sitting, side: SideId) -> Path:
    """A save in which the players have changed places. It never replaces another."""
    match = sitting.match
    players = {each: _ACROSS.get(kind, kind) for each, kind in sitting.players.items()}
    content = encode(replace(sitting, players=players, file=None), name_folder(sitting.folder))
    # The end of a long name is cut off, so the title goes last.
    name = f"for {match.game.side_name(side)} {match.state.decisions} {match.setup.scenario.title}"
    return export_text(name, ".json", content.decode())


def unseen_stops(history: History, players: Mapping[SideId, str]) -> range:
    """Those since the player here last answered. They saw what that answer led to."""
    if correspondent(players) is None:
        return range(0)
    for index in reversed(range(1, len(history))):
        asked, then = history[index - 1], history[index]
        is_own = asked.side is not None and players.get(asked.side) == HUMAN
        if is_own and then.state.decisions > asked.state.decisions:
            return range(index + 1, len(history))
    return range(1, len(history))
