"""An army as plain text for a forum, with all that importing it again needs."""

from collections.abc import Iterable, Iterator, Sequence

from engine.armies.catalogue import USUAL_FILES, ArmyFile, Pick
from engine.armies.squad_catalogue import Squad, SquadArmyFile
from engine.reports.army_list import Listed, listed_units, sections_of
from engine.storage.armies import AnyArmyFile, army_of, listings, squad_catalogue
from engine.storage.army_writing import inline_text


def forum_text(file: AnyArmyFile) -> str:
    """No line begins with a player's own words, so none can be taken for a formula."""
    army = army_of(file)
    picks = (*file.unit, *(file.pool if isinstance(file, SquadArmyFile) else ()))
    entries = (unit.entry for unit in (*listed_units(army.units), *listed_units(army.pool)))
    pick_of = {id(entry): pick for entry, pick in zip(entries, picks, strict=True)}
    lines = [f"Army: {file.name}", *[f"Rules: {file.rules}"] * (file.rules != "regiments")]
    for title, units in sections_of(army).items():
        lines += ["", title]
        lines += (line for u in units for line in _unit_lines(u, pick_of[id(u.entry)], file))
    limit = "" if file.limit is None else f" / {round(file.limit, 2):g}"
    lines += ["", *_definitions(file), *(f"Note: {note}" for note in file.notes)]
    lines.append(f"Total: {army.points:g}{limit} pts")
    return "".join(f"{' '.join(line.split())}\n" for line in lines)


def _definitions(file: AnyArmyFile) -> Iterator[str]:
    for name, troop in file.troops.items():
        yield f"Troop: {inline_text(name)} = {inline_text(troop)}"
    if isinstance(file, SquadArmyFile):
        yield from (f"Weapon: {inline_text(weapon)}" for weapon in file.weapons)


def _joined(words: Iterable[str]) -> str:
    """Quoted as in CSV, but only where a comma or an opening quote would mislead."""
    return ", ".join(
        '"' + word.replace('"', '""') + '"' if "," in word or word.startswith('"') else word
        for word in words
    )


def _unit_lines(unit: Listed, pick: Pick | Squad, file: AnyArmyFile) -> Iterator[str]:
    if isinstance(pick, Pick):
        troop, kinds = pick.troop, pick.others
        words = [*_kit(file, pick.troop, pick.options), *_appointments(unit, pick)]
    elif len(pick.models) == 1:
        troop, kinds = pick.models[0].troop, ()
        words = _kit(file, troop, pick.models[0].options)
    else:
        troop, kinds, words = pick.name, pick.models, []
    name = troop if pick.title == troop else f'{troop} "{pick.title}"'
    words += [f"joins {pick.joins}"] * (pick.joins is not None)
    yield f"{_joined((f'{unit.size} {name}', *words))} - {round(unit.points, 2):g} pts"
    for kind in kinds:
        yield "- " + _joined((f"{kind.count} {kind.troop}", *_kit(file, kind.troop, kind.options)))
    if pick.notes:
        yield f"- Notes: {_joined(pick.notes)}"


def _kit(file: AnyArmyFile, troop: str, options: Sequence[str]) -> list[str]:
    """Its options, after what it has as standard unless they may have replaced that."""
    if isinstance(file, ArmyFile):
        listing = file.listings(listings())[troop]
        standard, on_offer = listing.equipment, listing.options
    else:
        trooper = file.listings(squad_catalogue().troops)[troop]
        standard = trooper.weapons if troop in file.troops and not options else ()
        on_offer = trooper.options | trooper.swaps
    return [*(item for item in standard if item not in on_offer), *options]


def _appointments(unit: Listed, pick: Pick) -> Iterator[str]:
    yield from pick.command
    if wizard := unit.entry.troop.wizard:
        yield from (f"level {wizard.level} wizard", wizard.lore.name)
    yield from pick.items
    if pick.mount is not None:
        yield f"on {pick.mount}"
    if unit.entry.files != min(USUAL_FILES, unit.size):
        yield f"{unit.entry.files} wide"
