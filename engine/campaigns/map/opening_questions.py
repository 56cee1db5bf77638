"""What is asked before any army is placed."""

from collections.abc import Iterator

from engine.campaigns.entries import Entry
from engine.campaigns.map import entries
from engine.campaigns.map.island import Edge
from engine.campaigns.map.opening import ROLL_OFF
from engine.campaigns.map.state import Stage, Team, War
from engine.campaigns.map.teams import TEAMS, balance
from engine.campaigns.questions import Choice, Choose, Question
from engine.campaigns.refusals import Refused
from engine.campaigns.terms import plain
from engine.core.words import listed

FIRST, SECOND = "first", "second"


def button(who: str | None, topic: str, rule: str, prompt: str, entry: Entry) -> Choose:
    return Choose(
        who=who,
        topic=topic,
        rule=rule,
        prompt=prompt,
        is_optional=True,
        least=0,
        most=0,
        default=(),
        entry_for=lambda _: entry,
    )


def opening_questions(war: War) -> Iterator[Question]:
    if war.stage is Stage.SIGN_UP:
        moved, doubled, evened = balance(war)
        prompt = "Begin, once everyone has signed up."
        prompt += f" That moves {listed(moved)} to the other team." if moved else ""
        prompt += f" Another army goes to {listed(doubled)}." if doubled else ""
        if all(evened.armies_of(team) for team in Team):
            yield button(None, "begin", TEAMS, prompt, entries.Begin())
    elif war.stage is Stage.ROLL_OFF:
        yield Choose(
            who=war.captains.get(war.first),
            topic="order",
            rule=ROLL_OFF,
            prompt=f"{war.first} has won the roll-off. Deploy and move first, or second?",
            choices=(Choice(FIRST, "and pick the camps"), Choice(SECOND, "and see them deploy")),
            default=(FIRST,),
            entry_for=_turn_order,
        )
    elif war.stage is Stage.CAMPS:
        cover = {
            e: sum(m.distance(c) == 1 for m in war.island.mountains for c in e.camps) for e in Edge
        }
        yield Choose(
            who=war.captains.get(war.first),
            topic="camps",
            rule=ROLL_OFF,
            prompt=f"Pick the camps of {war.first}.",
            choices=tuple(Choice(edge.value, listed(edge.camps)) for edge in Edge),
            default=(max(cover, key=cover.__getitem__).value,),
            entry_for=lambda keys: entries.PickCamps(edge=keys[0]),
        )


def _turn_order(keys: tuple[str, ...]) -> Entry:
    if plain(keys[0]) not in (FIRST, SECOND):
        raise Refused(ROLL_OFF, f"Choose {FIRST} or {SECOND}, not '{keys[0]}'.")
    return entries.TakeTurnOrder(goes_first=plain(keys[0]) == FIRST)
