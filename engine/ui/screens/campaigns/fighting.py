"""The three ways to settle a battle, and the computer's turns."""

from collections.abc import Callable
from functools import partial

from engine.campaigns.computers import default_entry, is_for_computers
from engine.campaigns.entries import Result
from engine.campaigns.questions import Fight, Muster
from engine.campaigns.refusals import Refused
from engine.campaigns.table import Progress, fight_for, kept_at, progress_of, result_from, sit_down
from engine.core.words import listed
from engine.storage.saves import DamagedSave, OnChange, StepChanged, save_game
from engine.storage.sitting import Sitting
from engine.ui.screens.campaigns.agenda import is_due
from engine.ui.screens.campaigns.desk import AnyDesk
from engine.ui.screens.campaigns.labours import Bout, Picking
from engine.ui.screens.campaigns.result_form import ResultForm
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.saves.opening import open_save
from engine.ui.widgets.buttons import Button, main_button

PACE = 0.45
"""Seconds between the computer's entries, so that each can be seen."""
ADVICE = {
    Progress.UNPLAYED: "Played here, it is saved as it goes, and its result comes back to the "
    "campaign. The computer picks any list that has not been handed in.",
    Progress.BEGUN: "It has begun, and goes on from where it was left.",
    Progress.OVER: "It has been played to the end, and its result has yet to be reported.",
}
NO_TROOPS = (
    "The game has no troops for {}, so this battle is for a real table. "
    "To play it here, first hand in the lists that are waiting below."
)


class Fighting:
    def __init__(self, desk: AnyDesk) -> None:
        self._desk = desk
        self.bout: Bout | None = None
        self._picking: Picking | None = None
        self._wait = PACE
        self._progress: dict[str, Progress] = {}
        self._progress_of: object = None

    def progress(self, battle: str) -> Progress:
        """Read from its file once for each state of the campaign."""
        if self._progress_of is not self._desk.campaign:
            self._progress, self._progress_of = {}, self._desk.campaign
        if battle not in self._progress:
            self._progress[battle] = progress_of(self._desk.ledger, battle)
        return self._progress[battle]

    def buttons(self, fight: Fight) -> list[Button]:
        """The default stands last."""
        desk, battle = self._desk, self._desk.state.battle(fight.battle or "")
        if self.bout is not None and self.bout.battle == battle.id:
            return self.bout_buttons()
        by_hand = "Enter a result…", lambda: desk.shell.open(ResultForm(desk, battle))
        afresh = Button("Start it afresh", partial(self._ask_to_restart, battle.id))
        progress = self.progress(battle.id)
        if progress is Progress.OVER:
            report = main_button("Report its result", partial(self._report, battle.id))
            return [Button(*by_hand), afresh, report]
        if desk.agenda.lacking_troops(battle.id):
            return [main_button(*by_hand)]
        by_computer = "Let the computer fight", partial(self._begin, battle.id)
        play = partial(self._play, battle.id)
        if is_for_computers(desk.campaign, fight):
            return [Button(*by_hand), main_button(*by_computer)]
        if progress is Progress.BEGUN:
            go_on = main_button("Go on with the battle", play)
            return [Button(*by_hand), Button(*by_computer), afresh, go_on]
        if desk.agenda.expects_a_real_table(battle.id):
            return [Button("Play it here", play), Button(*by_computer), main_button(*by_hand)]
        return [Button(*by_hand), Button(*by_computer), main_button("Play it here", play)]

    def advice(self, fight: Fight) -> str:
        if lacking := self._desk.agenda.lacking_troops(fight.battle):
            peoples = listed(dict.fromkeys(muster.people.name for muster in lacking), "or")
            return NO_TROOPS.format(peoples)
        return ADVICE[self.progress(fight.battle or "")]

    def bout_buttons(self) -> list[Button]:
        return [Button("Cancel", self._cancel), Button("Watch", self._watch)]

    def report_what_is_over(self) -> None:
        """A result that was struck out does not come back by itself."""
        campaign = self._desk.campaign
        reported = {line.entry.battle for line in campaign.lines if isinstance(line.entry, Result)}
        for question in campaign.questions:
            battle = question.battle or ""
            is_new = isinstance(question, Fight) and battle not in reported
            if is_new and self.progress(battle) is Progress.OVER:
                self._report(battle)

    def tick(self, seconds: float, may_begin: bool) -> bool:
        """Returns whether there is something new to draw. A fault pauses the computer."""
        try:
            return self._answer_in_turn(seconds, may_begin) or self._fight_on()
        except Exception:
            self._desk.habits.is_paused, self.bout, self._picking = True, None, None
            raise

    def _answer_in_turn(self, seconds: float, may_begin: bool) -> bool:
        if (picking := self._picking) is not None:
            self._picking = None if picking.work() else picking
            return self._picking is None
        self._wait -= seconds
        if self._wait > 0:
            return False
        self._wait = PACE
        question = self._desk.agenda.for_computers
        if question is None or not (is_due(question) or (may_begin and self.bout is None)):
            return False
        if isinstance(question, Fight):
            battle = question.battle or ""
            self.bout = Bout(battle, sit_down(self._desk.ledger, battle))
        elif isinstance(question, Muster):
            self._picking = Picking(self._desk, question)
        elif (entry := default_entry(question)) is not None:
            self._desk.write(entry)
        return True

    def _fight_on(self) -> bool:
        if (bout := self.bout) is None:
            return False
        desk, turn = self._desk, bout.turn
        if self._is_outdated(bout):
            self.bout = None
            return True
        bout.work()
        if bout.is_over:
            self.put_down()
            result = result_from(desk.campaign, bout.battle, bout.sitting)
            if is_for_computers(desk.campaign, fight_for(desk.campaign, bout.battle)):
                desk.write(result)
            else:
                desk.enter(result)
        return bout.is_over or bout.turn != turn

    def _is_outdated(self, bout: Bout) -> bool:
        """An entry made meanwhile, such as a new list, may have made it another battle."""
        desk = self._desk
        is_checked, bout.checked_against = bout.checked_against is desk.campaign, desk.campaign
        return not is_checked and kept_at(desk.ledger, bout.battle) != bout.sitting.file

    def put_down(self) -> None:
        """Save any battle that the computer has in hand, to be taken up where it was left."""
        bout, self.bout, self._progress_of = self.bout, None, None
        if bout is not None and bout.sitting.file is not None:
            save_game(bout.sitting, bout.sitting.file)

    def _cancel(self) -> None:
        """The battle stays as it was before the computer took it up."""
        if (bout := self.bout) is not None:
            self.bout, self._progress_of, campaign = None, None, self._desk.campaign
            self._desk.habits.is_paused |= is_for_computers(
                campaign, fight_for(campaign, bout.battle)
            )

    def _watch(self) -> None:
        if (bout := self.bout) is not None:
            self.put_down()
            self._desk.shell.play(bout.sitting)

    def _begin(self, battle: str) -> None:
        def begin(sitting: Sitting) -> None:
            self.put_down()
            self.bout = Bout(battle, sitting)

        self._sit_down(battle, begin)

    def _play(self, battle: str, afresh: bool = False) -> None:
        self.put_down()
        self._sit_down(battle, self._desk.shell.play, afresh)

    def _report(self, battle: str) -> None:
        def report(sitting: Sitting) -> None:
            self._desk.agenda.turn_to_battle(battle)
            self._desk.enter(result_from(self._desk.campaign, battle, sitting))

        self._sit_down(battle, report)

    def _ask_to_restart(self, battle: str, why: str = "What has been played will be lost.") -> None:
        again = Button("Start it afresh", partial(self._play, battle, afresh=True))
        self._ask("Start the battle again?", why, again)

    def _ask(self, title: str, text: str, *choices: Button) -> None:
        self._desk.shell.open(Dialog(self._desk.shell, title, text, choices))

    def _sit_down(
        self,
        battle: str,
        then: Callable[[Sitting], object],
        afresh: bool = False,
        on_change: OnChange | None = None,
    ) -> None:
        again = partial(self._sit_down, battle, then)
        try:
            sitting = sit_down(self._desk.ledger, battle, afresh, on_change)
        except Refused as refusal:
            self._desk.refuse(refusal)
        except DamagedSave as error:
            choices = [Button("Start it afresh", partial(self._play, battle, afresh=True))]
            if error.backup is not None:
                choices += [
                    Button("Open the backup", partial(open_save, self._desk.shell, error.backup))
                ]
            self._ask("This battle cannot be opened", str(error), *choices)
        except StepChanged as error:
            restart = Button("Restart the action", partial(again, on_change="restart"), "accent")
            self._ask("The rules have changed", str(error), restart)
        else:
            then(sitting)
