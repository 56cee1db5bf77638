"""Tournament terrain: each player brings three pieces, and they take turns to place them."""

from collections.abc import Iterator
from random import Random

from engine.api import (
    DEPLOYMENT,
    Aim,
    Area,
    Game,
    Mark,
    Module,
    Offer,
    Point,
    Preview,
    Shape,
    SideId,
    counted,
    hand_over,
    inches,
    rectangle,
)

from .luggage import RULE as PIECES
from .luggage import pack
from .pieces import Piece, grid, neighbour, square_on
from .roll_off import roll_off
from .scatter import Adrift, scatter, scatter_piece

__all__ = ["scatter", "tournament"]

tournament = Module("tournament")

RULE = "placement.order"
CLEAR_CENTRE = 12.0
SPACING = 6.0
POSTS = (0.2, 0.3), (0.8, 0.7), (0.78, 0.25), (0.22, 0.75), (0.5, 0.16), (0.5, 0.84)
"""Where pieces go by default, as shares of the table's width and depth."""
RANDOM_TRIES = 30
HOW = "Choose a piece under Orders, and click where it goes. It may scatter from there."


def _centre(game: Game) -> Shape:
    front = square_on(game.table.shape.centre).stepped(0, CLEAR_CENTRE / 2)
    return rectangle(front, CLEAR_CENTRE, CLEAR_CENTRE)


class PutDown(Aim):
    """Ruling: a piece is put down lengthwise from west to east, and scatter then turns it."""

    def __init__(self, game: Game, piece: Piece) -> None:
        self.game, self.piece = game, piece

    def check(self, value: Point) -> str | None:
        shape = self.piece.shape(square_on(value))
        if not self.game.table.holds(shape):
            return "It must lie wholly on the table."
        if shape.overlaps(_centre(self.game)):
            return f"Nothing is placed in the {inches(CLEAR_CENTRE)} square at the centre."
        if (other := neighbour(self.game, shape, SPACING)) is not None:
            return f"Keep more than {inches(SPACING)} from the {other.kind}."
        return None

    def suggestions(self, random: Random | None) -> Iterator[Point]:
        width, depth = self.game.table.width, self.game.table.depth
        if random is None:
            yield from (Point(across * width, up * depth) for across, up in POSTS)
            yield from grid(self.game, 1)
            return
        for _ in range(RANDOM_TRIES):
            yield Point(random.uniform(0, width), random.uniform(0, depth))

    def preview(self, value: Point) -> Preview:
        return Preview(f"{self.piece.kind.capitalize()} {self.piece.size}")

    def outline(self, value: Point) -> tuple[Point, ...]:
        return self.piece.shape(square_on(value)).corners

    def marks(self) -> tuple[Mark, ...]:
        rims = (Shape(f.shape.geometry.buffer(SPACING)) for f in self.game.table.features)
        barred = (_centre(self.game), *rims)
        return tuple(Area(shape.corners, "illegal", filled=False) for shape in barred)


@tournament.during(DEPLOYMENT, order=-30)
async def fill_the_pool(game: Game) -> None:
    pool: list[Piece] = []
    for side in game.setup.scenario.sides:
        hand_over(game, side)
        pieces = await pack(game, side)
        first, second, third = (f"a {piece.kind}" for piece in pieces)
        text = f"{game.side_name(side)} brings {first}, {second} and {third}"
        game.record(PIECES, text, about=side, detail=", ".join(piece.size for piece in pieces))
        pool += pieces
    winner = roll_off(game)
    game.record(RULE, f"{game.side_name(winner)} places the first piece", about=winner)
    game.then(place_a_piece, winner, tuple(pool))


@tournament.step
async def place_a_piece(game: Game, side: SideId, pool: tuple[Piece, ...]) -> None:
    """Ruling: a piece that no longer fits anywhere is left off the table."""
    hand_over(game, side)
    offers: dict[Piece, Offer] = {}
    for piece in dict.fromkeys(pool):
        label = f"{piece.kind.capitalize()} {piece.size}"
        offer = Offer(label, label, PutDown(game, piece), hint=HOW)
        if offer.suggest() is None:
            game.record("placement.spacing", f"There is no room left for a {piece.kind}")
        else:
            offers[piece] = offer
    if not (left := [piece for piece in pool if piece in offers]):
        return
    answer = await game.ask_side(
        side,
        "Place a piece of terrain.",
        list(offers.values()),
        rule=RULE,
        default_label=f"Place the {left[0].kind} for me",
        progress=f"{counted(len(left), 'piece')} in the pool",
        repeats=True,
    )
    piece = next(piece for piece, offer in offers.items() if offer.key == answer.offer)
    assert isinstance(answer.value, Point), "the decision checked it"
    middle = square_on(answer.value)
    game.remember(Adrift(piece, middle))
    game.record(
        RULE, f"{game.side_name(side)} places a {piece.kind}", about=side, detail=piece.size
    )
    left.remove(piece)
    game.then(scatter_piece, piece, middle)
    game.then(place_a_piece, game.opponent(side), tuple(left))
