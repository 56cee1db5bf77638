"""One kind of fantasy model: the list's own stat lines, else a troop that we know by name."""

from dataclasses import replace

from engine.armies.listings import MOST_POINTS, STAND_INS, USUAL_BASES_MM, Listing, OwnTroop
from engine.armies.lists import Role
from engine.armies.troops import CHARACTERS, Category, TroopType
from engine.storage.armies import armoury
from engine.storage.rosters.assembly import announce_guess
from engine.storage.rosters.figures import completed, dice_in, is_blank
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import FantasyTroop, Known, fantasy_troops
from engine.storage.rosters.recruits import Recruit, as_troop, issue
from engine.storage.rosters.regiment_bodies import (
    MACHINES,
    RIDERS,
    USUAL_MACHINE_TOUGHNESS,
    Body,
    body_of,
    line_for,
    machine_of,
    stated_type,
)
from engine.storage.rosters.regiment_casts import Cast
from engine.storage.rosters.regiment_kits import HIDE, LEVEL, Kit
from engine.storage.rosters.regiment_mounts import mounted
from engine.storage.rosters.roster import Choice
from engine.storage.rosters.special_rules import with_rule
from engine.storage.rosters.words import is_a, key_of, mentions

FANTASY_HEADINGS = (*CHARACTERS, Category.CORE, Category.SPECIAL, Category.RARE)
LORDLY_WOUNDS = 3
LEAST_FOR_A_MONSTER = 150
USUAL_LEVELS = {Category.LORD: 3, Category.HERO: 1}
BOLT_THROWER = "bolt thrower"
RANKS = ("lord", "king", "queen", "prince", "general", "hero", "warboss", "captain", "priest")
ON_FOOT = ("foot", "dismounted")


def recruit(
    who: Choice, cast: Cast, heading: str, book: str, is_generated: bool, remarks: Remarks
) -> Recruit:
    lines = cast.lines
    known = _look_up(who, cast, book, bool(lines), remarks)
    usual = known.troop.listing if known else None
    names = (cast.unit.name, *(body.name for body in cast.bodies), *(n.name for n in lines))
    kit = Kit(" ".join(names), remarks)
    riders = [line for line in lines if not (cast.mount and line in cast.mount.all_stats)]
    category = _category(heading, cast, usual)
    body = None
    if lines:
        body = machine_of(cast, riders if category in CHARACTERS else lines, remarks)
        body = body or body_of(line_for(who, cast, lines), who, cast, usual, remarks)
    elif known is not None:
        body = Body.of(known.name, known.troop.listing)
    kind = body.type if body else _guessed_type(cast, category is Category.RARE)
    kit.is_machine = kind in (*MACHINES, TroopType.MONSTER)
    kit.rules = list(body.rules) if body else []
    standard_mount = issue(known, kit) if known and not (lines and is_generated) else None
    if category in CHARACTERS:
        kit.take_title(cast.unit.name)
    _equip(kit, who, cast)
    if known and kit.has_unrated_hide:
        _rate_hide(kit, known)
    if body and standard_mount and any(mentions(gear.name, ON_FOOT) for gear in cast.gear):
        body, standard_mount = _dismounted(body, kit), None
    if category is None:
        category = Category.SPECIAL if kit.is_machine else Category.CORE
    if key_of(heading) != "hero" and category is Category.HERO and usual is None and body:
        category = Category.LORD if body.profile.wounds >= LORDLY_WOUNDS else category
    mount = None
    if body is not None and (kind not in MACHINES or category in CHARACTERS):
        body, mount = mounted(body, cast, standard_mount, category, kit, book)
    elif cast.mount is not None and not lines:
        remarks.keep(cast.mount.name)
    if body is not None and body.line is not None:
        kit.take_saves(body.line, is_trusted=not is_generated)
        rolls = any(rule.startswith("Random Movement") for rule in kit.rules)
        needed = ["Ld"] if rolls else ["M", "Ld"]
        is_special = not (is_blank(body.line["A"]) or dice_in(body.line["A"]))
        if is_special and not body.profile.attacks and "Giant Special Attacks" not in kit.rules:
            needed += ["A"] * (body.line["A"] != "0")
        body.profile = completed(body.profile, STAND_INS[body.type], needed, remarks)
    _arm_machine(kit, kind, cast.unit.name if lines or not known else known.name)
    made = as_troop(who.name, body, kind, category, kit, None if lines else known)
    made.mount, made.price = mount, usual.points if usual else 0
    _school(made, cast, known)
    if lines:
        _price(made, who, cast)
    return made


def _rate_hide(kit: Kit, known: Known[FantasyTroop]) -> None:
    """A Scaly Skin with no value has the one that is usual for the troop."""
    for rule in (*known.troop.listing.rules, *known.troop.has):
        if rule.startswith(HIDE):
            kit.rules = with_rule(kit.rules, rule)
            kit.remarks.kept = [note for note in kit.remarks.kept if key_of(note) != key_of(HIDE)]
            kit.remarks.doubt(Doubt.GUESSED_NAME, f"'{HIDE}' is played as the usual {rule}.")


def _dismounted(body: Body, kit: Kit) -> Body:
    kit.equipment = [item for item in kit.equipment if not mentions(item, ["lance", "barding"])]
    return replace(body, type=TroopType.INFANTRY, base_mm=USUAL_BASES_MM[TroopType.INFANTRY])


def _price(troop: Recruit, who: Choice, cast: Cast) -> None:
    """What one model costs decides its share of the unit's points."""
    ridden = cast.mount.cost if cast.mount and troop.mount else 0
    paid = (cast.unit.cost - ridden) / cast.size if ridden else (who.points or 0) / who.count
    for each, points in ((troop, paid), (troop.mount, ridden)):
        if each is not None and each.own is not None and 0 < points <= MOST_POINTS:
            each.own = each.own.model_copy(update={"points": round(points, 2)})


def _look_up(
    who: Choice, cast: Cast, book: str, has_lines: bool, remarks: Remarks
) -> Known[FantasyTroop] | None:
    """Beside its own stat lines, a troop that we know only hints at its type and base."""
    names = [cast.unit.name, *cast.unit.other_names]
    names.insert(0 if len(cast.bodies) > 1 else len(names), who.name)
    found = fantasy_troops().find(names, book)
    if found is None or found.known.troop.listing.category is Category.MOUNT:
        return None
    said = glossary().type_in(cast.unit.name) or stated_type(cast.unit.labels)
    if found.is_near and (has_lines or said not in (None, found.known.troop.listing.type)):
        return None
    if has_lines:
        is_namesake = key_of(found.known.name) in map(key_of, names)
        return found.known if is_namesake or book in ("", found.known.book) else None
    announce_guess(names[0], found, remarks)
    return found.known


def _category(heading: str, cast: Cast, usual: Listing | None) -> Category | None:
    stated = glossary().heading(heading)
    if stated not in FANTASY_HEADINGS:
        is_character = any(mentions(line["Type"], ["character"]) for line in cast.unit.stats)
        is_character = is_character or _is_titled(cast)
        return usual.category if usual else Category.HERO if is_character else None
    if stated in CHARACTERS and usual is not None and not usual.is_character and cast.size > 1:
        return usual.category
    is_any_character = stated is Category.HERO and key_of(heading) not in ("hero", "heroe")
    return usual.category if is_any_character and usual and usual.is_character else stated


def _is_titled(cast: Cast) -> bool:
    """A lone model with a character's rank or a wizard's level."""
    names = " ".join(choice.name for choice in cast.unit.walk())
    has_rank = is_a(cast.unit.name, (*RANKS, *glossary().wizards)) or LEVEL.search(names)
    return cast.size == 1 and bool(has_rank)


def _guessed_type(cast: Cast, is_rare: bool) -> TroopType:
    name = cast.unit.name
    if (stated := stated_type([*cast.unit.labels, name])) is not None:
        return stated
    if glossary().artillery_names.first_in(name):
        return TroopType.WAR_MACHINE
    if cast.size == 1 and is_rare and not 0 < cast.unit.cost < LEAST_FOR_A_MONSTER:
        return TroopType.MONSTER
    rides = cast.mount is not None or mentions(name, RIDERS)
    return TroopType.CAVALRY if rides else TroopType.INFANTRY


def _equip(kit: Kit, who: Choice, cast: Cast) -> None:
    theirs = {c for body in cast.bodies if body is not who for c in body.walk()} - set(who.walk())
    for holder in dict.fromkeys((cast.unit, who)):
        kit.take_from(holder)
    for choice in cast.gear:
        if choice not in theirs and not choice.stats:
            kit.take(choice)
        elif choice not in theirs:
            kit.take_from(choice)
    for member in cast.crew:
        if not kit.is_machine:
            kit.remarks.keep(member.name if member.count == 1 else f"{member.count} {member.name}")
        _keep_what_he_has(member, kit)
    for role, leader in cast.command:
        kit.command.append(role)
        _keep_what_he_has(leader, kit)
        for carried in list(leader.walk())[1:]:
            if role is not Role.CHAMPION:
                kit.take(carried)
            elif not glossary().is_plain(carried.name):
                kit.remarks.keep(f"{leader.name}'s {carried.name}")
    if "banner" in (item.kind for item in armoury().arcana.items if item.name in kit.items):
        kit.command += [] if Role.BATTLE_STANDARD in kit.command else [Role.STANDARD]


def _keep_what_he_has(member: Choice, kit: Kit) -> None:
    """A crewman or a leader has no rules or weapons of his own in play."""
    shared = {key_of(name) for name in (*kit.rules, *kit.equipment, *kit.remarks.kept)}
    for name in (*member.rules, *(line.name for line in member.weapons)):
        is_his_rank = glossary().role_in(name) or mentions(name, [member.name])
        if not (key_of(name) in shared or glossary().is_plain(name) or is_his_rank):
            kit.remarks.keep(f"{member.name}'s {name}")


def _arm_machine(kit: Kit, kind: TroopType, name: str) -> None:
    """Every war machine fires, as the nearest of our artillery."""
    guns = [weapon.name for weapon in armoury().artillery] + [BOLT_THROWER]
    if not kit.is_machine or any(gun in kit.equipment for gun in guns):
        return
    gun = glossary().artillery_names.first_in(name) or kit.artillery
    if kind is TroopType.WAR_MACHINE:
        if not any(rule.startswith("Machine Toughness") for rule in kit.rules):
            kit.rules.append(f"Machine Toughness ({USUAL_MACHINE_TOUGHNESS})")
        kit.missile = None
    if gun is None:
        if kind is TroopType.WAR_MACHINE:
            kit.remarks.doubt(
                Doubt.NOT_ENFORCED, "It is like none of our artillery, and cannot fire."
            )
        return
    kit.carry(gun)
    if gun == BOLT_THROWER:
        kit.rules = with_rule(kit.rules, "Bolt Thrower")
        if mentions(name, ["repeater", "reaper", "eagle claw"]):
            kit.rules = with_rule(kit.rules, "Repeater")
    if not mentions(name, [gun]):
        kit.remarks.doubt(Doubt.GUESSED_NAME, f"It fires as a {gun}.")


def _school(troop: Recruit, cast: Cast, known: Known[FantasyTroop] | None) -> None:
    """A wizard by name has the usual level and lore for his kind, or else for his rank."""
    kit, schooling = troop.kit, known.troop.listing.wizard if known else None
    is_named_one = mentions(" ".join((cast.unit.name, *cast.unit.labels)), glossary().wizards)
    if troop.category not in CHARACTERS:
        if kit.level or kit.lore:
            kit.remarks.keep("Casting as a unit")
        return
    if not (kit.level or kit.lore or is_named_one or schooling):
        return
    usual = Kit("", Remarks())
    usual.take_all(known.troop.has if known else ())
    if schooling:
        usual.level, usual.lore = schooling.levels[0], schooling.lores[0]
    troop.level = kit.level or usual.level or USUAL_LEVELS[troop.category]
    troop.lore = kit.lore or usual.lore or armoury().arcana.lores[0].id
    if missing := "lore" if kit.lore is None else "level" * (kit.level is None):
        text = (
            f"The list names no {missing}, so he is a level {troop.level} wizard of {troop.lore}."
        )
        kit.remarks.doubt(Doubt.GUESSED_NAME, text)
    is_on_offer = schooling and troop.level in schooling.levels and troop.lore in schooling.lores
    if troop.own is None and not is_on_offer:
        troop.own = OwnTroop(like=troop.name)
