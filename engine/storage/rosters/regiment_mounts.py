"""Riders and what they ride."""

from engine.armies.listings import USUAL_BASES_MM
from engine.armies.troops import CHARACTERS, Category, TroopType
from engine.storage.armies import armoury
from engine.storage.rosters.assembly import announce_guess
from engine.storage.rosters.findings import Doubt
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import FantasyTroop, Known, steeds
from engine.storage.rosters.recruits import Recruit, as_troop, issue
from engine.storage.rosters.regiment_bodies import RIDDEN, Body, steed_lines, steed_of
from engine.storage.rosters.regiment_casts import Cast
from engine.storage.rosters.regiment_kits import Kit
from engine.storage.rosters.roster import Choice
from engine.storage.rosters.special_rules import with_rule


def mounted(
    rider: Body, cast: Cast, standard: Choice | None, category: Category, kit: Kit, book: str
) -> tuple[Body, Recruit | None]:
    """A steed becomes a part of its rider, and a character's monster a troop of its own."""
    remarks, choice = kit.remarks, cast.mount or standard
    lines = steed_lines(cast, rider.line) if rider.line else []
    beast, known = Kit(choice.name if choice else "", remarks), None
    if lines:
        steed = steed_of(lines, cast, rider.profile, remarks)
        beast.rules = list(steed.rules)
    elif choice is None:
        return rider, None
    elif (
        any(part.is_mount for part in rider.parts)
        or (known := _steed_named(choice, book, beast)) is None
    ):
        if not rider.parts:
            remarks.doubt(
                Doubt.NEEDS_PROFILE, f"Its mount '{choice.name}' has no profile, and is left out."
            )
            remarks.keep(choice.name)
        steed = None
    else:
        steed = Body.of(known.name, known.troop.listing)
        if steed.type is TroopType.WAR_BEAST or rider.type in RIDDEN:
            steed.base_mm = rider.base_mm if rider.type in RIDDEN else steed.base_mm
        elif (
            steed.base_mm == USUAL_BASES_MM[TroopType.MONSTROUS_BEAST] and "Fly" not in beast.rules
        ):
            steed.base_mm = None
    if choice is not None:
        beast.take_from(choice)
        for gear in list(choice.walk())[1:]:
            if not gear.stats and not glossary().is_crew(gear.name):
                beast.take(gear)
        beast.equipment += glossary().equipment_names.within(choice.name)[0]
    if steed is not None and steed.is_a_monster and category in CHARACTERS:
        if steed.line is not None:
            beast.take_saves(steed.line, is_trusted=False)
        return rider, as_troop(steed.name, steed, steed.type, Category.MOUNT, beast, known, True)
    for piece in armoury().armour:
        if piece.worn == "mount" and piece.name in beast.equipment:
            kit.carry(piece.name)
    for rule in beast.rules:
        kit.rules = with_rule(kit.rules, rule)
    return rider if steed is None else rider.riding(steed), None


def _steed_named(choice: Choice, book: str, kit: Kit) -> Known[FantasyTroop] | None:
    found = steeds().find([choice.name], book) or steeds().find(choice.name.split()[::-1], book)
    if found is None:
        return None
    announce_guess(choice.name, found, kit.remarks)
    issue(found.known, kit)
    return found.known
