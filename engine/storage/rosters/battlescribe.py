"""BattleScribe and New Recruit rosters, from XML of any version or from JSON."""

from collections.abc import Iterator
from itertools import islice

from engine.armies.lists import MOST_UNITS
from engine.storage.rosters.documents import TEXT, Node
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.roster import Choice, Roster, Source, StatLine
from engine.storage.rosters.systems import setting_of
from engine.storage.rosters.words import bare_name, key_of, mentions

POINTS = ("pts", "pt", "point", "punkte", "pto", "punto", "punti")
LONGEST_LABEL = 3
"""In words. A longer category is a limit, such as "0-1 Lord or Wizard per 1,000 points"."""
MODEL_STATS = ("WS", "T", "W", "Ld", "Front", "HP")
"""Weapons have a Strength too, but none of these."""


def read_battlescribe(root: Node, source: Source) -> Roster:
    units = list(islice(_units_in(root), MOST_UNITS + 1))
    books = [force.text("catalogueName") for force in root.each("forces")]
    return Roster(
        name=root.text("name"),
        source=source,
        units=units,
        setting=setting_of(root.text("gameSystemName"), units),
        faction=" ".join(books),
        total=_points_of(root),
        limit=_points_of(root, "costLimits", "pointsLimit"),
    )


def _units_in(holder: Node, heading: str = "") -> Iterator[Choice]:
    """Older files keep their units under categories, and newer ones directly under a force."""
    for selection in holder.each("selections"):
        unit = _choice(selection)
        primary = (c.text("name") for c in selection.each("categories") if c.is_set("primary"))
        named = [*primary, heading, *unit.labels]
        unit.group = next((name for name in named if glossary().heading(name)), named[0])
        yield unit
    for category in holder.each("categories"):
        yield from _units_in(category, category.text("name"))
    for force in (*holder.each("forces"), *holder.each("catalogueLinks")):
        yield from _units_in(force)


def _points_of(node: Node, listed: str = "costs", plain: str = "points") -> float | None:
    costs = (cost for cost in node.each(listed) if key_of(cost.text("name")) in POINTS)
    return next((cost.number("value") for cost in costs), node.number(plain))


def _choice(selection: Node) -> Choice:
    categories = (category.text("name") for category in selection.each("categories"))
    choice = Choice(
        name=bare_name(selection.text("name")) or "Unnamed",
        number=max(1, int(selection.number("number") or 1)),
        points=_points_of(selection) or 0,
        kind=selection.text("type").casefold(),
        group=selection.text("group"),
        custom_name=selection.text("customName"),
        labels=[name for name in categories if len(name.split()) <= LONGEST_LABEL],
        rules=[rule.text("name") for rule in selection.each("rules")],
        children=[_choice(s) for s in selection.each("selections") if s.number("number") != 0],
    )
    for profile in selection.each("profiles"):
        _add_profile(choice, profile)
    return choice


def _add_profile(choice: Choice, profile: Node) -> None:
    name, kind = (
        bare_name(profile.text("name")),
        profile.text("typeName", "profileTypeName", "type"),
    )
    values = {
        stat: cell.text(TEXT, "value")
        for cell in profile.each("characteristics")
        if (stat := glossary().stat(cell.text("name")))
    }
    if sum(stat in values for stat in MODEL_STATS) > 1:
        choice.stats.append(StatLine(name or choice.name, values))
    elif "Range" in values and "S" in values:
        choice.weapons.append(StatLine(name or choice.name, values))
    elif "Base" in values:
        choice.base = values["Base"]
    elif "Type" in values and mentions(kind, ["unit"]):
        choice.labels.insert(0, values["Type"])
    elif mentions(kind, ["command"]):
        choice.group = choice.group or kind
    else:
        choice.rules.append(name)
