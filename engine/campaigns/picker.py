"""The list that the computer picks when a campaign asks for one."""

from collections.abc import Callable, Sequence
from random import Random

from engine.armies.catalogue import ArmyFile, build_army
from engine.armies.limits import Limit
from engine.armies.lists import Army
from engine.campaigns.drafting import built, pick_list
from engine.campaigns.entries import HandIn
from engine.campaigns.questions import Muster
from engine.campaigns.refusals import LISTS, Refused
from engine.campaigns.terms import People
from engine.storage.armies import armoury, army_of, army_path, listings
from engine.storage.rosters.importing import import_aloud


def pick_for(question: Muster) -> Army:
    if question.picks is not None:
        return question.picks()
    return build_army(file_for(question), listings(), armoury())


def list_from(entry_for: Callable[[Army], HandIn], name_or_file: str) -> HandIn:
    file = import_aloud(army_path(name_or_file))
    source = file if isinstance(file, ArmyFile) else None
    return entry_for(army_of(file)).model_copy(update={"source": source})


def file_for(question: Muster) -> ArmyFile:
    if question.draft is not None:
        return question.draft()
    book, random = book_of(question.people, question.who), Random(question.lots)
    picks = pick_list(book, question.points, question.limits, random, question.wishes)
    return ArmyFile(format=1, name=question.name, unit=tuple(picks))


def book_of(people: People, who: str | None) -> str:
    if not people.book:
        advice = f"Hand in an army file for {who}, or enter the result from a real table."
        raise Refused(LISTS, f"There are no troops here for {people.name}. {advice}")
    return people.book


def pick_army(book: str, points: float, limits: Sequence[Limit], random: Random, name: str) -> Army:
    return built(name, pick_list(book, points, limits, random))
