"""A piece that has been placed scatters, bounces, turns, and comes to rest."""

from dataclasses import replace

from engine.api import (
    Barrier,
    Dice,
    Game,
    Line,
    Memory,
    Module,
    Pose,
    Props,
    either_side,
    free_run,
    inches,
    run_to_edge,
    scatter_die,
)

from .pieces import LINEAR, Piece, lay

scatter = Module("scatter")

RULE = "placement.scatter"
DISTANCE = Dice(3)
WEDGED = 0.25
"""A piece with less room than this to bounce to and fro in stays where it is."""
QUARTER_TURN = 90


class Adrift(Memory, of=scatter):
    """The piece that is on the table but not yet at rest."""

    piece: Piece
    middle: Pose


@scatter.adjusts(Props)
def the_piece_adrift(game: Game, table: Props) -> Props:
    if (adrift := game.recall(Adrift)) is None:
        return table
    return replace(table, props=(*table.props, adrift.piece.prop(adrift.middle)))


@scatter.step
async def scatter_piece(game: Game, piece: Piece, middle: Pose) -> None:
    is_hit, direction = scatter_die(game)
    if is_hit:
        game.record(RULE, f"A Hit: the {piece.kind} stays where it was put")
    else:
        middle = _slide(game, piece, middle, direction, game.roll(DISTANCE, "inches"))
    is_hit, facing = scatter_die(game)
    if is_hit and piece.kind not in LINEAR:
        game.record(RULE, f"A Hit: the {piece.kind} keeps its facing")
    else:
        middle = _turn(game, piece, middle, facing)
    game.forget(Adrift)
    lay(game, piece, middle)


def _run(game: Game, piece: Piece, middle: Pose, direction: float, limit: float) -> float:
    shape, others = piece.shape(middle), game.table.features
    limit = min(limit, max(0.0, run_to_edge(shape, direction, game.table)))
    return free_run(shape, direction, limit, [Barrier(other.shape, "") for other in others])


def _slide(game: Game, piece: Piece, middle: Pose, direction: float, left: float) -> Pose:
    """Ruling: it bounces as often as it has to."""
    rule, text = RULE, f"The {piece.kind} scatters {inches(left)}"
    while left > 0:
        run = _run(game, piece, middle, direction, left)
        if rule != RULE and run < min(left, WEDGED):
            break
        start, middle = middle, middle.slid(direction, run)
        game.remember(Adrift(piece, middle))
        game.record(rule, text, marks=[Line((start.position, middle.position), "accent", True)])
        left, direction = left - run, direction + 180
        rule, text = "placement.bounce", f"The {piece.kind} bounces back with {inches(left)} to go"
    return middle


def _fits(game: Game, piece: Piece, middle: Pose) -> bool:
    shape = piece.shape(middle)
    return game.table.holds(shape) and not any(shape.overlaps(f.shape) for f in game.table.features)


def _turn(game: Game, piece: Piece, middle: Pose, facing: float) -> Pose:
    """Ruling: a facing that does not fit is turned to the nearest one that does."""
    facings = (middle._replace(facing=(facing + by) % 180) for by in either_side(QUARTER_TURN, 1))
    turned = next((pose for pose in facings if _fits(game, piece, pose)), middle)
    game.remember(Adrift(piece, turned))
    angle = middle.facing - turned.facing
    way = (
        f"turns {abs(angle):.0f}° {'right' if angle > 0 else 'left'}" if angle else "does not turn"
    )
    detail = "the nearest facing that fits" * (turned.facing != facing % 180)
    game.record(RULE, f"The {piece.kind} {way}", detail=detail)
    return turned
