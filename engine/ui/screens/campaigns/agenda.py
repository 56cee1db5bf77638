"""Which of the waiting questions a person is shown, and which the computer takes next."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.campaigns.computers import is_for_computers
from engine.campaigns.ledger import Ledger
from engine.campaigns.questions import Choose, Fight, Muster, Question


class Key(NamedTuple):
    """Questions are made afresh after every entry. This tells that two are the same one."""

    who: str | None
    topic: str
    battle: str | None
    when: str


@dataclass
class Habits:
    """What the umpire has set. It outlasts a visit to the table or the menu."""

    types_dice: bool = False
    is_paused: bool = False
    """The computer players wait, and a person may answer for them."""
    passed: set[Key] = field(default_factory=set)


def has_default(question: Question) -> bool:
    if isinstance(question, Choose):
        return question.default is not None
    return bool(question.people.book) if isinstance(question, Muster) else True


def asked_of(question: Question) -> str:
    if isinstance(question, Fight):
        return " and ".join(question.commanders)
    return question.who or "The umpire"


class Agenda:
    def __init__(self, ledger: Ledger[Any], habits: Habits) -> None:
        self._ledger, self._habits = ledger, habits
        self.is_newly_turned = False
        """A person has just picked a question out, and the screen has yet to turn to it."""
        self._turned_to: Key | None = None
        self._battle: str | None = None
        """The one being dealt with, whose questions come before any other's."""

    def key(self, question: Question) -> Key:
        return Key(question.who, question.topic, question.battle, self._ledger.campaign.state.when)

    @property
    def for_people(self) -> list[Question]:
        campaign = self._ledger.campaign
        return [
            q
            for q in campaign.questions
            if self._habits.is_paused or not is_for_computers(campaign, q)
        ]

    @property
    def current(self) -> Question | None:
        """None while there is nothing to do but wait for the computer."""
        questions = self.for_people
        for question in questions:
            if self.key(question) == self._turned_to:
                return question
        pressing = [question for question in questions if self._presses(question)]
        if self.for_computers is not None:
            pressing = [q for q in pressing if q.who is not None or not q.is_optional]
        elif not pressing:
            pressing = questions
        in_hand = (q for q in pressing if q.battle is not None and q.battle == self._battle)
        return next(in_hand, pressing[0] if pressing else None)

    @property
    def for_computers(self) -> Question | None:
        """They answer what is due at once, but begin nothing until the people have had their go."""
        questions = self._computers_could()
        due = [q for q in questions if is_due(q)]
        if due or any(map(self._goes_first, self.for_people)):
            return next(iter(due), None)
        return next(iter(questions), None)

    @property
    def holds_computers_up(self) -> bool:
        return self.for_computers is None and bool(self._computers_could())

    def others(self, shown: Question | None) -> list[Question]:
        """The umpire's come first, and then the rest of the shown question's battle."""
        battle = None if shown is None else shown.battle

        def rank(question: Question) -> tuple[bool, bool]:
            is_umpires = question.who is None and question.battle is None
            return not is_umpires, battle is None or question.battle != battle

        others = (q for q in self.for_people if q is not shown)
        return sorted(
            (q for q in others if q.battle == battle or not self._is_needless(q)), key=rank
        )

    def lacking_troops(self, battle: str | None) -> list[Muster]:
        """The lists that a battle needs before it can be played here, and that cannot be picked."""
        questions = self._ledger.campaign.questions if battle else ()
        musters = (q for q in questions if isinstance(q, Muster) and q.battle == battle)
        return [muster for muster in musters if not has_default(muster)]

    def expects_a_real_table(self, battle: str | None) -> bool:
        """It cannot be played here, or it is between people whose club last used a real table."""
        campaign = self._ledger.campaign
        fight = next(
            (q for q in campaign.questions if isinstance(q, Fight) and q.battle == battle), None
        )
        if fight is None:
            return False
        if self.lacking_troops(battle):
            return True
        if any(campaign.state.players[name].is_computer for name in fight.commanders):
            return False
        ways = (each.result.how for each in reversed(campaign.state.fought) if each.result)
        return next((how for how in ways if how != "computer"), None) == "entered"

    def turn_to(self, question: Question) -> None:
        self._turned_to, self._battle = self.key(question), question.battle
        self.is_newly_turned = True

    def turn_to_battle(self, battle: str | None) -> None:
        self._turned_to, self._battle = None, battle

    def let_pass(self, *questions: Question) -> None:
        self._habits.passed.update(
            self.key(question) for question in questions if question.is_optional
        )
        self._turned_to = None

    def let_computers_go(self) -> None:
        self.let_pass(*filter(self._goes_first, self.for_people))

    def _computers_could(self) -> list[Question]:
        campaign = self._ledger.campaign
        questions = () if self._habits.is_paused else campaign.questions
        return [q for q in questions if is_for_computers(campaign, q) and has_default(q)]

    def _presses(self, question: Question) -> bool:
        is_open = has_default(question) and self.key(question) not in self._habits.passed
        return (is_open and not self._is_needless(question)) or not question.is_optional

    def _is_needless(self, question: Question) -> bool:
        return isinstance(question, Muster) and self.expects_a_real_table(question.battle)

    def _goes_first(self, question: Question) -> bool:
        return question.who is not None and question.battle is None and self._presses(question)


def is_due(question: Question) -> bool:
    """Someone is waiting on the answer, and it is not a whole battle."""
    is_awaited = not question.is_optional or question.battle is not None
    return is_awaited and not isinstance(question, Fight)
