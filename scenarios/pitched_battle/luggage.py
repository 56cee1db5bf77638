"""The three pieces that each player brings to a tournament table."""

from collections.abc import Iterator, Sequence
from typing import get_args

from engine.api import Game, Offer, Report, Row, Section, SideId

from .pieces import LINEAR, Kind, Piece

RULE = "placement.pieces"
KINDS: tuple[Kind, ...] = get_args(Kind)
ORDINARY = 8, 6
"""The most that all but one of a player's pieces may measure."""
SIZES = (12, 12), (12, 8), ORDINARY, (6, 3)
LENGTHS = 8, 6
USUAL = (
    (Piece("hill", 12, 8), Piece("wood", 8, 6), Piece("wall", 8)),
    (Piece("wood", 12, 8), Piece("hill", 8, 6), Piece("building", 6, 3)),
)
"""What each side brings, unless its player chooses otherwise."""
ORDINALS = "First", "Second", "Third"


def _is_large(piece: Piece) -> bool:
    return piece.length > ORDINARY[0] or piece.width > ORDINARY[1]


def _objection(piece: Piece, others: Sequence[Piece]) -> str | None:
    for other in others:
        if other.kind == piece.kind:
            return f"You are bringing a {other.kind} already."
        if other.kind in LINEAR and piece.kind in LINEAR:
            return f"Walls and fences are one type, and you are bringing a {other.kind}."
        if _is_large(other) and _is_large(piece):
            return f'Only one piece may be over {ORDINARY[0]}" × {ORDINARY[1]}".'
    return None


def _of_each_type(piece: Piece) -> Iterator[tuple[str, Piece]]:
    for kind in KINDS:
        if (kind in LINEAR) == (piece.kind in LINEAR):
            yield kind.capitalize(), piece._replace(kind=kind)
        else:
            usual = Piece(kind, LENGTHS[0]) if kind in LINEAR else Piece(kind, *ORDINARY)
            yield kind.capitalize(), usual


def _in_each_size(piece: Piece) -> Iterator[tuple[str, Piece]]:
    sizes = [(length,) for length in LENGTHS] if piece.kind in LINEAR else SIZES
    for size in sizes:
        resized = Piece(piece.kind, *size)
        yield resized.size, resized


async def pack(game: Game, side: SideId) -> list[Piece]:
    """Let a player change his pieces until he is content. They are legal all the while."""
    pieces = list(USUAL[list(game.setup.scenario.sides).index(side)])
    while True:
        offers, changes, sections = [], {}, []
        for place, piece in enumerate(pieces):
            rows, others = [], pieces[:place] + pieces[place + 1 :]
            for title, choices in (("Type", _of_each_type(piece)), ("Size", _in_each_size(piece))):
                keys = []
                for label, changed in choices:
                    keys.append(key := f"{place + 1}: {label}")
                    changes[key], refusal = (place, changed), _objection(changed, others)
                    offers.append(Offer(key, label, refusal=refusal, is_chosen=changed == piece))
                rows.append(Row((title,), offers=tuple(keys)))
            sections.append(Section(f"{ORDINALS[place]} piece", tuple(rows)))
        summary = "Three pieces of different types, of which one may be large."
        answer = await game.ask_side(
            side,
            "Choose the terrain that you bring.",
            [Offer("done", "Bring these", weight=len(offers) / 4), *offers],
            rule=RULE,
            hint="All six pieces go in one pool, so your opponent may place yours.",
            report=Report(f"Terrain for {game.side_name(side)}", summary, tuple(sections)),
        )
        if answer.offer == "done":
            return pieces
        place, changed = changes[answer.offer]
        pieces[place] = changed
