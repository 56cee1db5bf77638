"""What would stop or spoil a game of a draft, in plain words. No script is run to find out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from engine.armies.lists import Army
from engine.errors import BadInput
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import army_path
from engine.storage.army_shelf import shelved
from engine.storage.files import is_file
from engine.storage.lending import Loan
from engine.storage.scenario_draft.draft import Place, ScenarioDraft
from engine.storage.scenario_draft.terms import has_scripts, turns_of
from engine.storage.scenarios import ScenarioFolder, script_files
from engine.table.formations import MM_PER_INCH
from engine.table.geometry import Inches, turn_between
from engine.table.regions import Region
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Terrain

MOST_FILLED = 0.45
"""The share of a zone that bases can cover, with the gaps that units keep."""
LEAST_DRY = 0.25
"""The share of a zone that must be land for it to be of use on foot."""
LEAST_WATER: Inches = 3
"""A zone with no stretch of deep water this wide is dry."""


class Snag(NamedTuple):
    text: str
    topic: str = "Table"
    """The part of the editor where it is put right."""
    place: Place | None = None
    stops_play: bool = False


def snags_of(draft: ScenarioDraft, loans: Sequence[Loan]) -> list[Snag]:
    """The gravest first."""
    taken = [loan for loan in loans if loan.is_taken_by(draft.scenario)]
    lent = {name for loan in taken for name in loan.lend.modules}
    has_own = any("." in name and name not in lent for name in draft.scenario.modules_with(None))
    snags = [*_of_forces(draft), *_of_rules(draft, taken), *_of_table(draft)]
    if not has_own:
        snags += _of_terms(draft)
    if not has_own and not any(Terrain.WATER in loan.lend.terrain for loan in taken):
        snags += _of_water(draft)
    return sorted(dict.fromkeys(snags), key=lambda snag: not snag.stops_play)


def army_named(draft: ScenarioDraft, name: str) -> Army:
    path = draft.path / name if is_file(draft.path / name) else army_path(name)
    found = shelved(name, path)
    if found.army is None:
        raise BadInput(found.error)
    return found.army


def title_of(place: Place, piece: Region) -> str:
    if isinstance(piece, Feature):
        return piece.name or (piece.look or piece.kind).capitalize()
    return piece.name or str(place).replace("_", " ").capitalize()


def zone_titles(draft: ScenarioDraft) -> list[tuple[str, str]]:
    """Each with its key."""
    return [(title_of(key, zone), key) for key, zone in draft.table.zones.items()]


def _of_forces(draft: ScenarioDraft) -> Iterator[Snag]:
    scenario = draft.scenario
    for side in scenario.sides.values():
        try:
            army = army_named(draft, side.army)
        except BadInput:
            yield Snag(f"{side.name}'s army, {side.army}, cannot be read.", "Sides", None, True)
            continue
        if objection := RULE_SETS[scenario.rules].objection_to(army):
            yield Snag(objection, "Sides", None, True)
        elif not army.units and not has_scripts(draft):
            yield Snag(f"{army.name} has no units: a script must raise them.", "Sides", None, True)
        elif side.deploys in draft.table.zones and _is_cramped(army, side.deploys, draft):
            yield Snag(f"{army.name} may not fit in its deployment zone.", place=side.deploys)


def _is_cramped(army: Army, zone: str, draft: ScenarioDraft) -> bool:
    bases = (troop.base_mm for entry in army.units for troop in entry.troops)
    covered = sum(width * depth for width, depth in bases) / MM_PER_INCH**2
    return covered > MOST_FILLED * draft.table.zone(zone).shared(draft.table.shape).geometry.area


def _of_rules(draft: ScenarioDraft, taken: Sequence[Loan]) -> Iterator[Snag]:
    scenario, table = draft.scenario, draft.table
    folder = ScenarioFolder(draft.path, scenario)
    try:
        scenario.check_zones(table)
        script_files(folder)
    except BadInput as error:
        yield Snag(str(error).removeprefix(f"{folder.file}: "), "Rules", None, True)
    for loan in taken:
        yield from (Snag(text, "Rules", None, True) for text in loan.lacks(scenario, table))
        yield from _of_dry_zones(draft, loan)
    lent = {role for loan in taken for role in loan.lend.roles}
    for role, cast in scenario.roles.items():
        if role not in lent and cast not in scenario.sides and cast not in table.zones:
            yield Snag(f"The role '{role}' is given to '{cast}', which has gone.", "Rules")


def _of_dry_zones(draft: ScenarioDraft, loan: Loan) -> Iterator[Snag]:
    scenario, table = draft.scenario, draft.table
    deploys = {str(key): side.deploys for key, side in scenario.sides.items()}
    for role, part in loan.lend.roles.items():
        cast = scenario.roles.get(role, "")
        key = deploys.get(cast, "") if part.kind == "side" else cast
        if part.on_water and key in table.zones and not table.water.is_empty:
            zone = table.zones[key]
            if zone.shape.shared(table.water).grown(-LEAST_WATER / 2).is_empty:
                text = f"{title_of(key, zone)} is dry. For “{loan.lend.title}”, lay it on water."
                yield Snag(text, place=key)


def _of_table(draft: ScenarioDraft) -> Iterator[Snag]:
    for place, piece in draft.pieces.items():
        if not piece.shape.overlaps(draft.table.shape):
            yield Snag(f"{title_of(place, piece)} is off the table.", place=place)
    if len(homes := _homes(draft)) < 2:
        return
    for (key, home), other in zip(homes.items(), reversed(homes.values()), strict=True):
        side = draft.scenario.sides[draft.scenario.side(key)]
        if home.overlaps(other):
            yield Snag("The deployment zones overlap.", place=side.deploys)
            return
        is_apart = home.centre.distance(other.centre) > 1
        if is_apart and abs(turn_between(side.facing, home.centre.bearing(other.centre))) > 100:
            yield Snag(f"{side.name} would begin facing away from the enemy.", "Sides")


def _of_terms(draft: ScenarioDraft) -> Iterator[Snag]:
    """With no script of its own, the data must say it all."""
    scenario = draft.scenario
    for side in scenario.sides.values():
        if not side.deploys:
            yield Snag(f"There is no zone for {side.name} to deploy in.", "Sides", None, True)
    victory = scenario.victory
    scores = scenario.objectives or (victory and (victory.kills or victory.wipe_out or victory.tie))
    if not scores and not has_scripts(draft):
        yield Snag("Nobody can win. Add an objective, or score kills.", "Victory")
    if turns_of(draft) is None:
        yield Snag("The game has no last turn.", "Game")


def _of_water(draft: ScenarioDraft) -> Iterator[Snag]:
    """Without a rule for it, nothing can enter deep water."""
    table, scenario, homes = draft.table, draft.scenario, _homes(draft)
    if not table.of(Terrain.WATER):
        return
    used = [side.deploys for side in scenario.sides.values()]
    for key in dict.fromkeys((*used, *(each.zone for each in scenario.objectives.values()))):
        if (zone := table.zones.get(key)) is not None:
            dry = zone.shape.shared(table.land).geometry.area
            if dry < LEAST_DRY * zone.shape.shared(table.shape).geometry.area:
                yield Snag(f"{title_of(key, zone)} is under deep water.", place=key)
    banks = map(Shape, shapely.get_parts(table.land.geometry))
    if len(homes) > 1 and not any(all(map(bank.overlaps, homes.values())) for bank in banks):
        yield Snag("Deep water keeps the sides apart. Lay a crossing, or tick a rule for one.")


def _homes(draft: ScenarioDraft) -> dict[str, Shape]:
    zones, sides = draft.table.zones, draft.scenario.sides
    return {key: zones[side.deploys].shape for key, side in sides.items() if side.deploys in zones}
