"""Old World Builder's JSON, which lists every choice on offer and has no stat lines or total."""

from collections.abc import Iterator, Sequence

from engine.storage.rosters.documents import Node
from engine.storage.rosters.findings import Doubt, Finding
from engine.storage.rosters.roster import DETACHMENT, Choice, Roster, Setting, Source
from engine.storage.rosters.systems import refusal_of
from engine.storage.rosters.words import bare_name, key_of, split_list

GAMES = ("warhammer-fantasy", "the-old-world")
CHARACTERS = ("lords", "heroes", "characters")
SECTIONS = (*CHARACTERS, "core", "special", "rare", "mercenaries", "allies")
OFFERS = ("command", "equipment", "armor", "options", "mounts")
NAMES = ("name_en", "name_de", "name_fr", "name_es", "name_it", "name_pl", "name_cn")


def is_builder_list(node: Node) -> bool:
    return "game" in node.fields and "army" in node.fields


def read_old_world_builder(lists: Sequence[Node]) -> Roster:
    """Of a backup that holds several lists, the first is read."""
    root = lists[0]
    if not root.text("game").casefold().startswith(GAMES):
        raise refusal_of(f"'{root.text('game')}'")
    roster = Roster(
        name=root.text("name"),
        source=Source.OLD_WORLD_BUILDER,
        units=[_unit(unit, section) for section in SECTIONS for unit in root.each(section)],
        setting=Setting.FANTASY,
        faction=root.text("army"),
        limit=root.number("points"),
    )
    if others := ", ".join(f"'{other.text('name')}'" for other in lists[1:]):
        text = f"Only the file's first list was read. Export these one at a time: {others}."
        roster.findings.append(Finding(Doubt.NOT_UNDERSTOOD, None, text))
    return roster


def _name_of(node: Node) -> str:
    return bare_name(node.text(*NAMES))


def _unit(node: Node, section: str) -> Choice:
    size = max(1, int(node.number("strength") or node.number("minimum") or 1))
    slug = node.text("id").partition(".")[0].replace("-", " ")
    unit = Choice(
        name=_name_of(node) or slug.title() or "Unnamed",
        number=size,
        points=size * (node.number("points") or 0),
        group=section,
        custom_name=node.text("name"),
        other_names=(slug,),
        rules=split_list(_written_rules(node.child("specialRules"))),
    )
    is_character = section in CHARACTERS
    for offer in OFFERS:
        for taken in _taken(node.each(offer), size, is_character):
            taken.group, taken.kind = offer, "mount" if offer == "mounts" else "upgrade"
            unit.children.append(taken)
    if any(key_of(choice.name) == "detachment" for choice in unit.children):
        unit.children = [choice for choice in unit.children if choice.group != "command"]
    unit.children += _magic_items(node, size, is_character)
    unit.children += [Choice(lore) for lore in [node.text("activeLore").replace("-", " ")] if lore]
    for detachment in node.each("detachments"):
        unit.children.append(_unit(detachment, section))
        unit.children[-1].kind = DETACHMENT
    return unit


def _written_rules(rules: Node) -> str:
    """In full, since the list is longer than any name."""
    texts = (rules.fields.get(name) for name in NAMES)
    return next((text for text in texts if text and isinstance(text, str)), "")


def _taken(offers: Sequence[Node], size: int, is_character: bool) -> Iterator[Choice]:
    for offer in offers:
        if offer.is_set("stackable"):
            number = times = int(offer.number("stackableCount") or 0)
        else:
            number = int(offer.is_set("active") or offer.is_set("alwaysActive"))
            times = size if offer.is_set("perModel") else 1
        if number > 0:
            name, *extras = split_list(_name_of(offer)) or ["Unnamed"]
            children = [
                *map(Choice, extras),
                *_taken(offer.each("options"), size, is_character),
                *_magic_items(offer, size, is_character=True),
            ]
            yield Choice(name, number, times * (offer.number("points") or 0), children=children)


def _magic_items(owner: Node, size: int, is_character: bool) -> Iterator[Choice]:
    magic = owner.child("magic")
    chosen = [item for group in (*owner.each("items"), magic) for item in group.each("selected")]
    for item in (*chosen, *magic.each("items")):
        price = item.number("points") or 0
        if not is_character and item.is_set("perModel") and item.number("perModelPoints"):
            price = size * (item.number("perModelPoints") or 0)
        elif not is_character:
            price = item.number("perUnitPoints") or price
        amount = max(1, int(item.number("amount") or 1))
        yield Choice(_name_of(item) or "Unnamed", amount, price * amount, "upgrade", "magic items")
