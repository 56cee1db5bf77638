"""Computer players, who answer each question with its default."""

from collections.abc import Callable, Iterator
from typing import Any

from engine.campaigns.clerk import Note
from engine.campaigns.entries import Entry, Join, Result
from engine.campaigns.journal import Campaign
from engine.campaigns.ledger import Ledger
from engine.campaigns.picker import pick_for
from engine.campaigns.questions import Choose, Fight, Muster, Question
from engine.campaigns.table import fight_by_computer

Referee = Callable[[Ledger[Any], str], Result]
"""Settles the battle with this id."""
RIVALS = ("Aldric", "Brunna", "Corvin", "Dagny", "Esmer", "Falk", "Gisla", "Hakon")


def default_entry(question: Question) -> Entry | None:
    """None for a battle, or if a sensible player would let the question pass."""
    if isinstance(question, Choose) and question.default is not None:
        return question.answer(question.default)
    if isinstance(question, Muster) and question.people.book:
        return question.entry_for(pick_for(question))
    return None


def is_for_computers(campaign: Campaign[Any], question: Question) -> bool:
    names = question.commanders if isinstance(question, Fight) else (question.who,)
    return all(name is not None and campaign.state.players[name].is_computer for name in names)


def answer_what_is_due(ledger: Ledger[Any]) -> Iterator[list[Note]]:
    """Computer players answer whatever others are waiting on. They begin and fight nothing."""
    return _answering(ledger, lambda q: not q.is_optional and is_for_computers(ledger.campaign, q))


def play_computers(ledger: Ledger[Any], fight: Referee = fight_by_computer) -> Iterator[list[Note]]:
    """They do all that they can without a person, and fight their battles with each other."""
    return _answering(ledger, lambda question: is_for_computers(ledger.campaign, question), fight)


def play_out(ledger: Ledger[Any], fight: Referee = fight_by_computer) -> Iterator[list[Note]]:
    """Answer for everyone, the umpire too, until the campaign is over."""
    return _answering(ledger, lambda _: True, fight)


def _answering(
    ledger: Ledger[Any], takes: Callable[[Question], bool], fight: Referee | None = None
) -> Iterator[list[Note]]:
    """Yields the notes of each entry as it is made."""
    while True:
        for question in filter(takes, ledger.campaign.questions):
            entry = default_entry(question)
            if isinstance(question, Fight) and fight is not None and question.battle is not None:
                entry = fight(ledger, question.battle)
            if entry is not None:
                yield ledger.enter(entry)
                break
        else:
            return


def rival(campaign: Campaign[Any], army: str = "") -> Join:
    """A computer player with a name that is free and, unless told, the least used army."""
    players = campaign.state.players.values()
    taken = [player.name.casefold() for player in players]
    names = (f"{name} {n + 1}" if n else name for n in range(len(taken) + 1) for name in RIVALS)
    fielded = [player.people.name for player in players]
    return Join(
        name=next(name for name in names if name.casefold() not in taken),
        army=army or min(campaign.kind.trial_armies, key=fielded.count),
        computer=True,
    )
