"""What the current does to a craft that is out of control."""

from collections.abc import Iterable

from engine.api import Caption, Game, Unit, counted, drift, inches
from engine.api.regiments import destroy

from .banks import bound
from .river import Beached, OnRaft
from .shore import note_beaching


def _short_of_harbour(game: Game, unit: Unit, distance: int) -> float:
    """Ruling: a craft that is bound for a place on the river is not carried past it."""
    harbour = bound(game).along_to
    if harbour is None or not unit.outline.is_within(distance, harbour):
        return distance
    alone = drift(game.table, unit.id, {unit.id: unit.hull}, None, distance)
    way = zip(alone.paths[unit.id], alone.track(unit.id, unit.pose), strict=True)
    return next((gone for gone, pose in way if unit.at(pose).outline.overlaps(harbour)), distance)


def drift_downstream(game: Game, unit: Unit, distance: int, yet_to_roll: Iterable[Unit]) -> None:
    """Ruling: a raft at the shore is never swept; one that was swept, but has not rolled, may be
    swept again; and a craft that drifts against a jetty stops the whole drift and is at the shore.
    """
    unmoved = [r for r in yet_to_roll if r.has(OnRaft) and not r.has(Beached) and unit.has(OnRaft)]
    hulls = {craft.id: craft.hull for craft in (unit, *unmoved)}
    others = [other for other in game.units() if other.id not in hulls]
    passable = [other.hull for other in others]
    result = drift(
        game.table, unit.id, hulls, None, _short_of_harbour(game, unit, distance), passable
    )

    paths = {craft: result.track(craft, game.unit(craft).pose) for craft in result.paths}
    for craft, path in paths.items():
        note_beaching(game, game.change(craft, pose=path[-1]))
    gone = inches(result.paths[unit.id][-1])
    why = "was stopped" if game.table.stream_at(unit.centre) else "the water is still"
    caption = Caption(unit.centre, f"drifted {gone}")
    game.record(
        "jengen.drift",
        f"{unit.does('drift')} {gone} downstream",
        about=unit,
        detail=f"rolled {inches(distance)}, but {why}" * (gone != inches(distance)),
        paths=paths,
        marks=[caption],
    )
    for craft in paths:
        if craft != unit.id:
            text = (
                f"{game.unit(craft).does('are')} swept along for {inches(result.paths[craft][-1])}"
            )
            game.record("jengen.sweep", text, about=unit)
    if result.passed:
        names = " and ".join(others[index].name for index in result.passed)
        stopped = result.paths[unit.id][-1] < distance
        text = f"The drift {'ends clear of' if stopped else 'passes through'} {names}"
        game.record("jengen.pass-through", text, about=unit)
    for craft in result.lost:
        lost = game.unit(craft)
        aboard = f", {counted(len(lost.models), 'soul')} in all" * (len(lost.models) > 1)
        destroy(
            game,
            lost,
            "jengen.lost",
            f"{lost.does('are')} lost downstream{aboard}",
            left_table=True,
        )
