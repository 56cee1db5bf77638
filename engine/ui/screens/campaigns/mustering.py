"""The ways to hand in an army list."""

from functools import partial
from pathlib import Path

from engine.campaigns.picker import file_for, list_from, pick_for
from engine.campaigns.questions import Muster
from engine.campaigns.table import Progress, progress_of
from engine.storage.army_draft import blank_army
from engine.storage.army_limits import Terms
from engine.ui.screens.armies.keeping import open_builder
from engine.ui.screens.armies.shelf import ShelfScreen, Vacancy
from engine.ui.screens.campaigns.desk import AnyDesk
from engine.ui.screens.dialog import Dialog
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action

RULES = "regiments"


def terms_of(desk: AnyDesk, muster: Muster) -> Terms:
    return Terms(f"{muster.who} in {desk.state.charter.title}", muster.limits)


def have_it_picked(desk: AnyDesk, muster: Muster) -> None:
    desk.enter(muster.entry_for(pick_for(muster)))


def _hand_in(desk: AnyDesk, muster: Muster, army: str, then: Action | None = None) -> None:
    enter = partial(desk.enter, list_from(muster.entry_for, army), then)
    if muster.battle is None or progress_of(desk.ledger, muster.battle) is Progress.UNPLAYED:
        enter()
        return
    text = "The battle has begun. With another list, it starts afresh."
    desk.shell.open(Dialog(desk.shell, "Hand in this list?", text, [Button("Hand it in", enter)]))


def build_list(desk: AnyDesk, muster: Muster, hands_in: bool = True) -> None:
    """From the computer's pick, if it has one. Saving keeps it among the player's armies."""

    def hand_in(path: Path) -> None:
        _hand_in(desk, muster, str(path), partial(desk.shell.close, desk.shell.screen))

    has_a_start = muster.people.book or muster.draft
    file = file_for(muster) if has_a_start else blank_army(RULES, muster.name)
    file = file.model_copy(update={"limit": muster.points})
    open_builder(desk.shell, file, None, [terms_of(desk, muster)], hand_in if hands_in else None)


def choose_list(desk: AnyDesk, muster: Muster) -> None:
    hand_in = partial(_hand_in, desk, muster)
    desk.shell.open(ShelfScreen(desk.shell, Vacancy(RULES, terms_of(desk, muster), "", hand_in)))
