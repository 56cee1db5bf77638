"""A campaign as text, and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from engine.campaigns.bulletin import Bulletin
from engine.campaigns.clerk import Note
from engine.campaigns.journal import Campaign
from engine.campaigns.questions import Choose, Question
from engine.campaigns.striking import Striking

UMPIRE = "umpire"


def note_line(note: Note) -> str:
    dice = f" (rolled {' '.join(map(str, note.dice))})" if note.dice else ""
    detail = f": {note.detail}" if note.detail else ""
    return f"{note.number:>4}  {note.text}{detail}{dice}  [{note.rule}]"


def question_lines(question: Question, with_hints: bool = True) -> str:
    battle = f" in {question.battle}" if question.battle else ""
    line = f"{question.who or UMPIRE}, {question.topic}{battle}: {question.prompt}"
    if not isinstance(question, Choose) or not question.choices:
        return line
    counts = Counter(question.choices).items()
    offered = [(f"{key} ×{count}" if count > 1 else key, hint) for (key, hint), count in counts]
    if not with_hints:
        return f"{line} From: {', '.join(key for key, _ in offered)}."
    choices = (f"{key}: {hint}" if hint else key for key, hint in offered)
    default = [f"(the default is {', '.join(question.default)})"] if question.default else []
    return "\n      ".join((line, *choices, *default))


def _table(rows: Sequence[Sequence[str | int]]) -> Iterator[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(f"{cell:{width}}" for cell, width in zip(row, widths, strict=True)).rstrip()


def standings_text(title: str, bulletin: Bulletin) -> str:
    table = _table([bulletin.columns, *bulletin.standings]) if bulletin.standings else ()
    return "\n".join((f"{title}: {bulletin.stage}", *table))


def campaign_text(campaign: Campaign[Any]) -> str:
    blocks = [standings_text(campaign.state.charter.title, campaign.bulletin)]
    blocks += filter(None, [campaign.bulletin.sketch])
    for panel in campaign.bulletin.panels:
        items = [(f"{i.name} ({i.mark})" if i.mark else i.name, i.detail) for i in panel.tallied]
        lines = (f"{panel.title}: {panel.subtitle}", *_table(items), panel.footer)
        blocks.append("\n  ".join(filter(None, lines)))
    for heading, is_optional in (("Waiting for", False), ("Also open", True)):
        asked = (q for q in campaign.questions if q.is_optional == is_optional)
        if questions := [question_lines(q, with_hints=not is_optional) for q in asked]:
            blocks.append("\n  ".join((heading, *questions)))
    return "\n\n".join(blocks)


def contacts_text(campaign: Campaign[Any]) -> str:
    rows = [(player.name, player.email, player.phone) for player in campaign.state.active]
    return "\n".join(_table([("Player", "Email", "Phone"), *rows]))


def journal_lines(campaign: Campaign[Any]) -> Iterator[str]:
    for line in campaign.lines:
        if line.struck is None:
            yield from map(note_line, campaign.notes_on(line.number))
        else:
            yield f"{line.number:>4}  STRUCK OUT: {line.struck.said} ({line.struck.why})"


def striking_text(number: int, striking: Striking[Any]) -> str:
    fallen = [f"{n:>4}  {struck.said}\n        {struck.why}" for n, struck in striking.fallen]
    reworded = [f"{n:>4}  Was: {was}\n        Now: {now}" for n, was, now in striking.reworded]
    parts = (
        ("Later entries that fall with it", fallen),
        ("Later entries that come out differently", reworded),
        ("What changes", striking.changes),
    )
    told = ("\n  ".join((heading, *lines)) for heading, lines in parts if lines)
    return "\n\n".join((f"Entry {number}: {striking.said}", *told))


def campaign_json(campaign: Campaign[Any]) -> dict[str, object]:
    state, bulletin = campaign.state, campaign.bulletin
    keys = [column.lower().replace(" ", "_") for column in bulletin.columns]
    return {
        "finished": state.is_over,
        "winner": state.winner,
        "battles": len(state.fought),
        "kind": campaign.kind.id,
        "title": state.charter.title,
        "seed": state.charter.seed,
        "stage": bulletin.stage,
        "entries": len(campaign.lines),
        "standings": [dict(zip(keys, row, strict=True)) for row in bulletin.standings],
        "holdings": {p.title: [item._asdict() for item in p.items] for p in bulletin.panels},
        "results": [
            {"title": b.title, "when": b.when, "sides": b.sides} | b.result.model_dump(mode="json")
            for b in state.fought
        ],
        "awaited": [_question_json(question) for question in campaign.questions],
    }


def _question_json(question: Question) -> dict[str, object]:
    told: dict[str, object] = {
        "who": question.who,
        "topic": question.topic,
        "battle": question.battle,
        "rule": question.rule,
        "prompt": question.prompt,
        "optional": question.is_optional,
    }
    if isinstance(question, Choose):
        told["choices"] = [choice.key for choice in question.choices]
        told |= {"least": question.least, "most": question.most, "default": question.default}
    return told
