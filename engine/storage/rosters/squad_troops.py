"""One kind of model in a squad, as a troop of the army file."""

import re

from engine.armies.datasheets import NO_VALUE
from engine.armies.squad_catalogue import LARGE_STAND_INS, STAND_IN, USUAL_BASES_MM, OwnSquadTroop
from engine.armies.troops import Category, TroopType
from engine.storage.armies import squad_catalogue
from engine.storage.rosters.figures import completed, first_number, profile_of, score_in
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import squad_listings
from engine.storage.rosters.roster import StatLine
from engine.storage.rosters.squad_casts import Trooper
from engine.storage.rosters.squad_kits import Arsenal, Wargear
from engine.storage.rosters.words import mentions

RULES_IN_A_TYPE = ("Character", "Jump", "Jet Pack", "Flying", "Walker", "Open-topped")
LIGHTEST_ARMOUR, HEAVIEST_ARMOUR = 10, 15
WALKER_BASE_MM = 60
USUAL_DISCIPLINES = "Disciplines (Sanctic, Divination)"


def _from_line(line: StatLine, remarks: Remarks) -> tuple[OwnSquadTroop, Wargear]:
    is_vehicle = bool(line["Front"])
    kind = TroopType.VEHICLE if is_vehicle else glossary().type_in(line["Type"])
    if kind not in USUAL_BASES_MM or (kind is TroopType.VEHICLE and not is_vehicle):
        kind = TroopType.INFANTRY
    written = line["Type"].replace("(Ch)", "(Character)")
    rules = [rule for rule in RULES_IN_A_TYPE if mentions(written, [rule])]
    profile = profile_of(StatLine(line.name, line.values | {"W": line["HP"] or line["W"]}), remarks)
    needed = ["W"] if is_vehicle else ["S", "T", "W", "Ld"]
    profile = completed(
        profile._replace(movement=0), LARGE_STAND_INS.get(kind, STAND_IN), needed, remarks
    )
    own = OwnSquadTroop(type=kind, profile=profile)
    if is_vehicle:
        faces = (first_number(line[face]) or LIGHTEST_ARMOUR for face in ("Front", "Side", "Rear"))
        own = own.model_copy(update={"armour": tuple(min(face, HEAVIEST_ARMOUR) for face in faces)})
        if profile.weapon_skill:
            own, rules = own.model_copy(update={"base_mm": WALKER_BASE_MM}), [*rules, "Walker"]
    worn, _, after = line["Sv"].partition("/")
    doubled = re.search(r"(\d)\+\+", line["Sv"])
    ward = score_in(f"{doubled[1]}+" if doubled else after or line["Ward"])
    save = None if re.fullmatch(r"\s*\d\+\+\s*", worn) else score_in(worn)
    return own, Wargear((), tuple(dict.fromkeys(rules)), save or NO_VALUE, ward or NO_VALUE)


def squad_troop(
    trooper: Trooper, category: Category | None, gear: Wargear, arsenal: Arsenal, remarks: Remarks
) -> tuple[OwnSquadTroop | None, tuple[str, ...]]:
    """Its definition, which is None for a catalogue's troop as it stands, and its options."""
    if trooper.known is not None:
        return _from_listing(trooper.known, category, gear, arsenal)
    own = OwnSquadTroop()
    if trooper.line is not None:
        own, inborn = _from_line(trooper.line, remarks)
        gear = inborn + gear
    else:
        text = f"'{trooper.name}' has no profile. An ordinary one stands in."
        remarks.doubt(Doubt.NEEDS_PROFILE, text)
    names = [rule.partition(" (")[0] for rule in gear.rules]
    if {"Psyker", "Brotherhood"} & set(names) and "Disciplines" not in names:
        gear += Wargear(rules=(USUAL_DISCIPLINES,))
        remarks.doubt(Doubt.GUESSED_NAME, f"Its powers come from our {USUAL_DISCIPLINES}.")
    own = own.model_copy(update={"category": category or Category.TROOPS})
    return _armed(own, gear, trooper.is_vehicle), ()


def _armed(own: OwnSquadTroop, gear: Wargear, may_repeat: bool) -> OwnSquadTroop:
    weapons = gear.weapons if may_repeat else tuple(dict.fromkeys(gear.weapons))
    saves = {"save": gear.save, "invulnerable": gear.invulnerable}
    given = {key: score for key, score in saves.items() if score < NO_VALUE}
    return own.model_copy(update={"weapons": weapons, "rules": gear.rules or None, **given})


def _from_listing(
    name: str, category: Category | None, gear: Wargear, arsenal: Arsenal
) -> tuple[OwnSquadTroop | None, tuple[str, ...]]:
    listing = squad_listings()[name]
    added = tuple(
        each
        for each in dict.fromkeys((*gear.weapons, *gear.rules))
        if each not in (*listing.weapons, *listing.rules)
    )
    swaps = [each for each in added if each in listing.swaps]
    is_on_offer = len(swaps) <= 1 and set(added) <= {*listing.options, *listing.swaps}
    is_tougher = gear.save < listing.save or gear.invulnerable < listing.invulnerable
    is_ours = name in squad_catalogue().troops
    if is_ours and is_on_offer and not is_tougher:
        return None, added
    kept = tuple(map(arsenal.named, listing.weapons[bool(swaps) :]))
    standard = Wargear(kept, listing.rules, listing.save, listing.invulnerable)
    chosen = Wargear(
        tuple(w for w in gear.weapons if w in added), gear.rules, gear.save, gear.invulnerable
    )
    shared = ("type", "base_mm", "profile", "armour", "points")
    own = (
        OwnSquadTroop(like=name)
        if is_ours
        else OwnSquadTroop(
            category=category or listing.category, **{k: getattr(listing, k) for k in shared}
        )
    )
    return _armed(own, standard + chosen, may_repeat=False), ()
