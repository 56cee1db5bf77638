"""What a model looks like, worked out from its troop type, weapons and rules."""

from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.armies.datasheets import Datasheet
from engine.armies.equipment import MeleeWeapon, MissileWeapon
from engine.armies.troops import Troop, TroopType
from engine.core.rules import split_rule

PLATE_BONUS = 2
"""Body armour this good is drawn as steel."""
GREAT_WEAPON_BONUS = 2


class Body(StrEnum):
    SOLDIER = auto()
    DAEMON = auto()
    BRUTE = auto()
    RIDER = auto()
    BEAST_RIDER = auto()
    HOUND = auto()
    SPAWN = auto()
    GREAT_BEAST = auto()
    CHARIOT = auto()
    GIANT = auto()
    MONSTER = auto()
    GUN_BEAST = auto()
    CANNON = auto()
    MORTAR = auto()
    CATAPULT = auto()
    BOLT_THROWER = auto()
    TROOPER = auto()
    OFFICER = auto()
    ENFORCER = auto()
    SEER = auto()
    ENGINEER = auto()
    SHARPSHOOTER = auto()
    HULKING_TROOPER = auto()
    GUN_TEAM = auto()
    WALKER = auto()
    TRUCK = auto()
    FIEND = auto()
    SWARM = auto()
    PROWLER = auto()
    FIEND_RIDER = auto()
    GLIDER = auto()
    ARCHFIEND = auto()


class Folk(StrEnum):
    HUMAN = auto()
    BEAST = auto()
    ELF = auto()
    DWARF = auto()
    UNDEAD = auto()


FOLK_RULES = {
    "Primal Fury": Folk.BEAST,
    "Bloodgreed": Folk.BEAST,
    "Martial Prowess": Folk.ELF,
    "Resolute": Folk.DWARF,
    "Undead": Folk.UNDEAD,
}
"""The special rules that give away what people a model belongs to."""


class Weapon(StrEnum):
    SWORD = auto()
    TWO_BLADES = auto()
    HALBERD = auto()
    SPEAR = auto()
    GREAT_WEAPON = auto()
    FLAIL = auto()
    LANCE = auto()
    PISTOLS = auto()
    HANDGUN = auto()
    CROSSBOW = auto()
    BOW = auto()
    JAVELINS = auto()


class Gun(StrEnum):
    NONE = auto()
    PISTOL = auto()
    RIFLE = auto()
    LONG_RIFLE = auto()
    FLAMER = auto()
    PLASMA = auto()
    MELTA = auto()
    LAUNCHER = auto()
    MORTAR = auto()
    CANNON = auto()


GUN_RULES = {
    "Gets Hot": Gun.PLASMA,
    "Melta": Gun.MELTA,
    "Sniper": Gun.LONG_RIFLE,
    "Barrage": Gun.MORTAR,
}


class Brood(StrEnum):
    """What a Daemon is made of."""

    SHADOW = auto()
    BLOOD = auto()
    CHANGE = auto()
    PLAGUE = auto()
    EXCESS = auto()


BROOD_RULES = {
    "Daemon of Khorne": Brood.BLOOD,
    "Daemon of Tzeentch": Brood.CHANGE,
    "Daemon of Nurgle": Brood.PLAGUE,
    "Daemon of Slaanesh": Brood.EXCESS,
    "Daemon": Brood.SHADOW,
}
TROOPER_RULES = {
    "Walker": Body.WALKER,
    "Psyker": Body.SEER,
    "Brotherhood": Body.SEER,
    "Repair": Body.ENGINEER,
    "Servitor": Body.ENGINEER,
    "Summary Execution": Body.ENFORCER,
    "Voice of Command": Body.OFFICER,
    "Very Bulky": Body.HULKING_TROOPER,
    "Bulky": Body.GUN_TEAM,
    "Stealth": Body.SHARPSHOOTER,
}
"""The first of these that a mortal with a datasheet has gives its figure."""
FIEND_TYPES = {
    TroopType.WAR_BEAST: Body.PROWLER,
    TroopType.CAVALRY: Body.FIEND_RIDER,
    TroopType.JETBIKE: Body.GLIDER,
    TroopType.MONSTER: Body.ARCHFIEND,
}


class Kit(NamedTuple):
    body: Body
    weapon: Weapon = Weapon.SWORD
    shield: bool = False
    plate: bool = False
    barding: bool = False
    wings: bool = False
    folk: Folk = Folk.HUMAN
    crewed: bool = True
    """Whether a machine's crew stand on its base. Among loose models they have their own."""
    gun: Gun = Gun.NONE
    brood: Brood = Brood.SHADOW
    leads: bool = False
    """A sergeant or a herald, whom no role marks out."""
    is_wizard: bool = False


@lru_cache(maxsize=512)
def kit_of(troop: Troop) -> Kit:
    rules = _names(troop.rules)
    if troop.datasheet is not None:
        return _kit_from_datasheet(troop, troop.datasheet, rules)
    return Kit(
        _body(troop, rules),
        _weapon(troop.melee, troop.missile),
        shield=troop.has_shield,
        plate=any(piece.worn == "body" and piece.bonus >= PLATE_BONUS for piece in troop.armour),
        barding=any(piece.worn == "mount" for piece in troop.armour),
        wings="Fly" in rules,
        folk=next((folk for rule, folk in FOLK_RULES.items() if rule in rules), Folk.HUMAN),
        crewed=not (troop.round_base and troop.type is TroopType.WAR_MACHINE),
        is_wizard=troop.wizard is not None,
    )


def _kit_from_datasheet(troop: Troop, sheet: Datasheet, rules: set[str]) -> Kit:
    brood = next((brood for rule, brood in BROOD_RULES.items() if rule in rules), None)
    if brood is None:
        plain = Body.TRUCK if troop.type is TroopType.VEHICLE else Body.TROOPER
        body = next((body for rule, body in TROOPER_RULES.items() if rule in rules), plain)
    else:
        body = Body.SWARM if "Swarms" in rules else FIEND_TYPES.get(troop.type, Body.FIEND)
    gun = _gun(sheet)
    return Kit(
        body,
        wings=bool(rules & {"Flying", "Jet Pack"}) or ("Jump" in rules and gun is Gun.NONE),
        gun=gun,
        brood=brood or Brood.SHADOW,
        leads=bool(rules & {"Character", "Independent Character"}),
    )


def _gun(sheet: Datasheet) -> Gun:
    """The one that reaches furthest, though any other comes before a pistol."""
    guns = [weapon for weapon in sheet.weapons if weapon.kind not in ("melee", "grenade")]
    if (gun := max(guns, key=lambda g: (g.kind != "pistol", g.range), default=None)) is None:
        return Gun.NONE
    if gun.kind == "pistol" or gun.template:
        return Gun.FLAMER if gun.template else Gun.PISTOL
    plain = Gun.LAUNCHER if gun.blast else Gun.CANNON if gun.kind == "heavy" else Gun.RIFLE
    return next((look for rule, look in GUN_RULES.items() if rule in _names(gun.rules)), plain)


def _names(rules: tuple[str, ...]) -> set[str]:
    return {split_rule(rule)[0] for rule in rules}


def _body(troop: Troop, rules: set[str]) -> Body:
    gun = troop.artillery
    match troop.type:
        case TroopType.INFANTRY:
            return Body.DAEMON if "Daemonic" in rules else Body.SOLDIER
        case TroopType.MONSTROUS_INFANTRY:
            return Body.BRUTE
        case TroopType.CAVALRY:
            return Body.RIDER
        case TroopType.MONSTROUS_CAVALRY | TroopType.JETBIKE:
            return Body.BEAST_RIDER
        case TroopType.WAR_BEAST:
            return Body.HOUND
        case TroopType.MONSTROUS_BEAST:
            return Body.SPAWN if "Random Movement" in rules else Body.GREAT_BEAST
        case TroopType.CHARIOT | TroopType.VEHICLE:
            return Body.CHARIOT
        case TroopType.MONSTER if gun is not None:
            return Body.GUN_BEAST
        case TroopType.MONSTER:
            return Body.GIANT if "Fall Over" in rules else Body.MONSTER
        case TroopType.WAR_MACHINE:
            if gun is None:
                return Body.BOLT_THROWER
            if gun.fires == "ball":
                return Body.CANNON
            return Body.MORTAR if gun.misfire == "black powder" else Body.CATAPULT


def _weapon(melee: MeleeWeapon | None, missile: MissileWeapon | None) -> Weapon:
    """A model shows what it shoots with, unless that is only thrown and it has a special weapon."""
    if missile is not None and missile.strength is not None:
        rules = _names(missile.rules)
        if "Armour Piercing" in rules:
            return Weapon.PISTOLS if "Quick to Fire" in rules else Weapon.HANDGUN
        return Weapon.CROSSBOW if "Move or Fire" in rules else Weapon.BOW
    if melee is None:
        return Weapon.SWORD if missile is None else Weapon.JAVELINS
    if melee.extra_attacks:
        return Weapon.TWO_BLADES
    match melee.bonus_when:
        case "charging":
            return Weapon.LANCE
        case "mounted charge":
            return Weapon.SPEAR
        case "first round":
            return Weapon.FLAIL
        case "always" if melee.strength_bonus >= GREAT_WEAPON_BONUS:
            return Weapon.GREAT_WEAPON
        case "always":
            return Weapon.HALBERD if melee.two_handed else Weapon.SWORD
