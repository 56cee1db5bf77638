"""The line under a prompt, which says what gesture answers it."""

import re

from engine.core.asks import Aim, Place, Spend, Target
from engine.core.decisions import Decision, Offer
from engine.core.game import Game
from engine.ui.play.selection import Selection

SEVERAL = "Drag a box to send several."
SHORT = 60
"""Letters. A longer line has no room for more."""
_PICK_FIRST = re.compile(r"Click an? \w+, then ")
"""Such a hint is out of date once a unit is selected."""


def how_to_answer(game: Game, decision: Decision, selection: Selection) -> str:
    """In the active offer's own words, the decision's, or else those of its kind."""
    if any(isinstance(offer.ask, Spend) and not offer.refusal for offer in decision.offers):
        return "Click the last die to spend (top right), or press its number."
    if selection.group and selection.clicking_offer is not None:
        return "Click a marked unit. Each of those selected that can will take it on."
    if selection.group and selection.leading_offer is not None:
        return "Drag any of them, and all go. Shift-click adds or drops one; Esc lets them go."
    name = "" if selection.unit is None else game.any_unit(selection.unit).name
    if (lone := selection.lone_press) is not None:
        whom = "either side" if lone.against else name
        return f"{lone.label}: click {whom}. {decision.hint}".strip()
    if (offer := selection.clicking_offer or selection.dragging_offer) is None:
        if (refusal := selection.refusal) is not None:
            return refusal if name in refusal or selection.group else f"{name}: {refusal}"
        return f"{decision.hint} {SEVERAL * _has_several(decision)}".strip()
    hint = offer.hint or (decision.hint if selection.chosen is None else "")
    if name and _PICK_FIRST.match(hint):
        hint = ""
    if isinstance(offer.ask, Place):
        return _to_place(offer.ask, hint)
    words = _to_click(offer, selection.dragging_offer, hint)
    if selection.subject is not None or not name or len(words) > SHORT:
        return words
    # The window may have selected this unit unasked, so it says whose click it is.
    return f"Selected: {name}. {words} {SEVERAL * _has_several(decision)}".strip()


def _has_several(decision: Decision) -> bool:
    targeting = {o.unit for o in decision.offers if isinstance(o.ask, Target) and not o.refusal}
    return len(targeting) > 1 and not decision.subject


def _to_place(ask: Place, hint: str) -> str:
    hint = hint or "Drag it, or click where it goes."
    hint += " Ctrl-drag moves one model." * (ask.singly and "one model" not in hint)
    return hint + " [ and ] change its frontage." * (ask.reshapes and "[" not in hint)


def _to_click(offer: Offer, drag: Offer | None, hint: str) -> str:
    parts = [hint]
    if drag is not None and "drag" not in hint.lower():
        parts.insert(0, f"{drag.label}: drag it.")
    if "click" not in hint.lower():
        where = "a spot on the table" if isinstance(offer.ask, Aim) else "a marked unit"
        is_short = len(hint) <= SHORT
        parts.insert(0, f"{offer.label}: click {where}." if is_short else f"Click {where}.")
    return " ".join(filter(None, parts))
