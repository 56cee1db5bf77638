"""The attacker wins in the town, and draws on the docks."""

from engine.api import Game, Module, Unit, Verdict, counted
from engine.api.regiments import Fleeing

from .river import attacker, is_monster

victory = Module("victory")


def can_hold(unit: Unit) -> bool:
    """Lone characters, monsters and fleeing units never count."""
    return not (unit.is_character or is_monster(unit) or unit.has(Fleeing))


def holds(game: Game, unit: Unit, zone: str) -> bool:
    """Any part of a base is enough."""
    if not can_hold(unit):
        return False
    area = game.table.zone(game.role(zone))
    return unit.outline.overlaps(area) and any(stand.base.overlaps(area) for stand in unit.stands)


@victory.scores
def who_holds_the_town(game: Game) -> Verdict:
    side = attacker(game)
    in_town = [unit for unit in game.units(side) if holds(game, unit, "objective")]
    on_docks = [
        unit for unit in game.units(side) if holds(game, unit, "foothold") and unit not in in_town
    ]
    winner = side if in_town else None if on_docks else game.opponent(side)
    troops = counted(len(in_town), f"{game.side_name(side)} unit")
    return Verdict(winner, f"{troops} in town, {len(on_docks)} on the docks", "jengen.victory")
