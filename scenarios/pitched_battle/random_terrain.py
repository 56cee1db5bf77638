"""D6+4 pieces of terrain, chosen and laid by chance."""

from engine.api import D6, DEPLOYMENT, Game, Module, Pose, counted

from .pieces import Piece, grid, lay, neighbour

random_terrain = Module("random_terrain")

RULE = "regiments.battlefield"
FEWEST = 4
APART = 4.0
CHART = {
    1: (Piece("hill", 12, 8), Piece("hill", 9, 6)),
    2: (Piece("wood", 10, 7), Piece("wood", 8, 6)),
    3: (Piece("hill", 10, 7), Piece("wood", 9, 5)),
    4: (Piece("marsh", 9, 6), Piece("marsh", 7, 5)),
    5: (Piece("wall", 8), Piece("fence", 8)),
    6: (Piece("building", 6, 4), Piece("building", 4, 4)),
}
TILTS = (-30, -15, 0, 15, 30)


@random_terrain.during(DEPLOYMENT, order=-30)
async def roll_for_terrain(game: Game) -> None:
    count = game.roll(D6 + FEWEST, "pieces")
    game.record(RULE, f"The battlefield has {counted(count, 'piece')} of terrain")
    for _ in range(count):
        piece = game.draw_lot(CHART[game.roll(D6, "type")])
        if (middle := _room_for(game, piece)) is None:
            game.record(RULE, f"There is no room left for a {piece.kind}")
        else:
            lay(game, piece, middle)
            game.record(RULE, f"A {piece.kind} is laid", detail=piece.size)


def _room_for(game: Game, piece: Piece) -> Pose | None:
    spots, facing = list(grid(game, 2)), 90.0 + game.draw_lot(TILTS)
    while spots:
        middle = Pose(*spots.pop(game.draw_lot(range(len(spots)))), facing)
        shape = piece.shape(middle)
        if game.table.holds(shape) and neighbour(game, shape, APART) is None:
            return middle
    return None
