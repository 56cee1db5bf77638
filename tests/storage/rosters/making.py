"""Small rosters of our own, in each form that the tools write."""

import io
import json
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from engine.storage.armies import army_of
from engine.storage.rosters.importing import import_text

LISTS = Path(__file__).parent / "lists"
FANTASY = "Warhammer Fantasy 8th ed"
SQUADS = "Warhammer 40,000 7th Edition"


def profile(name, kind, **values):
    cells = [{"name": stat, "$text": value} for stat, value in values.items()]
    return {"name": name, "typeName": kind, "characteristics": cells}


def stats(name, row, names="M WS BS S T W I A Ld", **more):
    """In the row, "_" is an empty cell."""
    values = (value.replace("_", "") for value in row.split())
    return profile(name, "Model", **dict(zip(names.split(), values, strict=True)), **more)


def trooper(name, row, kind="Infantry"):
    return stats(name, row, "WS BS S T W I A LD Save", **{"Unit Type": kind})


def vehicle(name, row):
    return stats(name, row, "BS Front Side Rear HP", Type="Tank")


def weapon(name, reach, strength, **more):
    return profile(name, "Weapon", Range=reach, Strength=strength, **more)


def entry(name, *held, n=1, pts=0, kind="upgrade", under=None, **more):
    """It holds entries, profiles, and the names of rules."""
    return {
        "name": name,
        "number": n,
        "type": kind,
        "costs": [{"name": " Dispel Dice", "value": 2}, {"name": "pts", "value": pts}],
        "categories": [{"name": under, "primary": True}] if under else [],
        "rules": [{"name": each} for each in held if isinstance(each, str)],
        "profiles": [e for e in held if isinstance(e, dict) and "typeName" in e],
        "selections": [e for e in held if isinstance(e, dict) and "number" in e],
        **more,
    }


def model(name, *held, **more):
    return entry(name, *held, kind="model", **more)


def unit(name, *held, under="Core", **more):
    return entry(name, *held, kind="unit", under=under, **more)


def roster(*units, system=FANTASY, total=None):
    costs = [] if total is None else [{"name": "pts", "value": total}]
    forces = [{"name": "Main", "selections": list(units)}]
    return {"name": "Fen Levy", "gameSystemName": system, "costs": costs, "forces": forces}


def as_json(document):
    return json.dumps({"roster": document})


def _element(tag, node):
    plain = {k: v for k, v in node.items() if not isinstance(v, list) and k != "$text"}
    attributes = "".join(f" {key}={quoteattr(str(value))}" for key, value in plain.items())
    held = "".join(
        f"<{key}>{''.join(_element(key[:-1].replace('ie', 'y'), item) for item in items)}</{key}>"
        for key, items in node.items()
        if isinstance(items, list) and items
    )
    return f"<{tag}{attributes}>{escape(node.get('$text', ''))}{held}</{tag}>"


def as_xml(document):
    space = {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _element("roster", document | space)


def _old_entry(node):
    profiles = [
        {
            "name": old["name"],
            "type": old["typeName"],
            "characteristics": [
                {"name": cell["name"], "value": cell["$text"]} for cell in old["characteristics"]
            ],
        }
        for old in node["profiles"]
    ]
    held = {"profiles": profiles, "selections": list(map(_old_entry, node["selections"]))}
    return node | held | {"points": node["costs"][1]["value"], "costs": [], "categories": []}


def as_old_xml(document):
    """Version 1.15: units stand under categories, and points and values are attributes."""
    categories = [
        {"name": each["categories"][0]["name"], "selections": [_old_entry(each)]}
        for each in document["forces"][0]["selections"]
    ]
    total = {"points": document["costs"][0]["value"]}
    return as_xml(document | total | {"costs": [], "forces": [{"categories": categories}]})


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return packed.getvalue()


class Result:
    def __init__(self, imported):
        self.imported = imported
        self.army = army_of(imported.file)
        self.tally = [(e.name, len(e.troops), e.points) for e in self.army.units]

    def __getitem__(self, name):
        return next(entry for entry in self.army.units if entry.name == name)

    def told(self, kind):
        return " ".join(str(w) for w in self.imported.warnings if w.kind is kind)


def read(text):
    return Result(import_text(text))


def built(*units, **more):
    return read(as_json(roster(*units, **more)))


MAN = "4 3 3 3 3 1 3 1 7"
LEVY = roster(
    entry("Use house rules?", "House Rules", under="Configuration"),
    unit(
        "Fen Seer",
        stats("Fen Seer", "4 3 3 3 3 2 3 1 8"),
        entry("Wizard Level 2", pts=35),
        entry("Lore of Death"),
        entry("Dispel Scroll", n=2, pts=50),
        pts=60,
        under="Heroes",
        customName="Zoë “the Damp”",
    ),
    unit(
        "0-1 Reedcutters",
        stats("Fen Folk", MAN),
        entry("Reedcutter", n=12, pts=72),
        entry("Halberds", n=12),
        entry("Heavy Armour"),
        entry("Command", entry("Standard Bearer", pts=10), entry("Musician", pts=5.5)),
        entry("Reeve", stats("Reeve", "4 3 3 3 3 1 3 2 7"), pts=10),
        "Stubborn",
        "Webbed Feet",
    ),
    unit(
        "Bog Cannon",
        stats("Crew", MAN),
        stats("Gun", "- - - - 7 3 - - -"),
        model("Fen Folk", n=3),
        pts=100,
        under="Special",
    ),
    total=342.5,
)
