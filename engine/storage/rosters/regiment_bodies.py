"""A fantasy model's type, base, profile and parts, from the stat lines in its list."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.armies.listings import STAND_INS, USUAL_BASES_MM, Listing
from engine.armies.troops import CHARACTERS, HIGHEST_VALUE, Part, Profile, TroopType
from engine.storage.rosters.figures import (
    average_of,
    base_in,
    completed,
    dice_in,
    is_blank,
    profile_of,
)
from engine.storage.rosters.findings import Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.regiment_casts import Cast, is_hull
from engine.storage.rosters.roster import Choice, StatLine
from engine.storage.rosters.words import ALIKE, counted_name, mentions, resemblance

MONSTROUS_WOUNDS = 3
MONSTER_WOUNDS = 4
"""A mount with as many is a model of its own."""
OGRES_PACE = 6
SWIFT = 7
RIDERS = ("knight", "rider", "horseman", "lancer")
USUAL_MACHINE_TOUGHNESS = 7
LARGE_FLYER_BASE = (50.0, 50.0)
SWARM_BASE = (40.0, 40.0)
MOST_IN_A_PART = 10
RIDDEN = (TroopType.CAVALRY, TroopType.MONSTROUS_CAVALRY)
MACHINES = (TroopType.CHARIOT, TroopType.WAR_MACHINE)


@dataclass
class Body:
    name: str
    type: TroopType
    profile: Profile
    base_mm: tuple[float, float] | None = None
    parts: tuple[Part, ...] = ()
    rules: list[str] = field(default_factory=list)
    line: StatLine | None = None

    @staticmethod
    def of(name: str, listing: Listing) -> "Body":
        return Body(name, listing.type, listing.profile, listing.base_mm, listing.parts)

    @property
    def is_a_monster(self) -> bool:
        """Of a mount: too big to be only a part of its rider."""
        return self.type in (TroopType.MONSTER, TroopType.CHARIOT)

    def riding(self, steed: "Body") -> "Body":
        """A rider has his mount's Movement, and the Wounds of a monstrous one."""
        is_monstrous = steed.profile.wounds > 1 or self.type is TroopType.MONSTROUS_CAVALRY
        kind = RIDDEN[is_monstrous]
        profile = self.profile._replace(
            movement=steed.profile.movement or self.profile.movement,
            wounds=max(self.profile.wounds, steed.profile.wounds),
        )
        base = steed.base_mm or (self.base_mm if self.type in RIDDEN else None)
        if base is None or base[1] < USUAL_BASES_MM[TroopType.MONSTROUS_BEAST][1]:
            base = USUAL_BASES_MM[kind]
        parts = (Part(name=steed.name, profile=steed.profile, is_mount=True),)
        return replace(self, type=kind, profile=profile, base_mm=base, parts=parts)


def stated_type(labels: Sequence[str]) -> TroopType | None:
    types = (glossary().type_in(label) for label in labels)
    return next((kind for kind in types if kind in USUAL_BASES_MM), None)


def line_for(who: Choice, cast: Cast, lines: Sequence[StatLine]) -> StatLine:
    """The best named, since a unit may carry its champion's and its mount's lines too."""

    def fit(line: StatLine) -> tuple[bool, float, bool, float]:
        named = resemblance(line.name, who.name)
        is_rider = not glossary().is_mount(line.name) or named == 1
        is_borne = cast.mount is not None and line in cast.mount.all_stats
        is_own = line in who.stats
        return (
            is_rider and not is_borne,
            named + is_own,
            is_own,
            resemblance(line.name, cast.unit.name),
        )

    return max(lines, key=fit)


def steed_lines(cast: Cast, rider: StatLine) -> list[StatLine]:
    others = [line for line in cast.lines if line is not rider and line.name != rider.name]
    if cast.mount is not None:
        named = [line for line in others if resemblance(line.name, cast.mount.name) >= ALIKE]
        if lines := cast.mount.all_stats or named[:1]:
            return lines
    if glossary().is_mount(rider.name):
        return []
    crews = {line for member in cast.crew for line in member.stats}
    others = [line for line in others if line not in crews and not is_blank(line["M"])]
    others = [line for line in others if not glossary().is_crew(line.name)]
    named = [line for line in others if glossary().is_mount(line.name) or is_blank(line["W"])]
    labels = [rider["Type"], *cast.unit.labels]
    must_ride = cast.mount or is_blank(rider["M"]) or stated_type(labels) in RIDDEN
    fastest = sorted(others, key=lambda line: -profile_of(line, Remarks()).movement)
    return (named or (fastest if must_ride else []))[:1]


def machine_of(cast: Cast, lines: Sequence[StatLine], remarks: Remarks) -> Body | None:
    """A war machine or a chariot, if one of the lines is a hull."""
    hull = next((line for line in lines if is_hull(line)), None)
    if hull is None:
        return None
    own = profile_of(hull, remarks)
    aboard = [_part(line, cast, remarks) for line in lines if not is_hull(line)]
    crew = [part.profile for part in aboard if not part.is_mount] or [own]
    best = Profile(*map(max, zip(own, *crew, strict=True)))
    speed = own.movement or max((part.profile.movement for part in aboard), default=0)
    name, base = cast.unit.name, base_in(hull["Base"] or _base_of(hull, cast))
    flies = any(mentions(rule, ["fly"]) for choice in cast.unit.walk() for rule in choice.rules)
    if own.strength or stated_type([hull["Type"], *cast.unit.labels]) is TroopType.CHARIOT:
        fights = not any(part.profile.attacks for part in aboard)
        profile = best._replace(
            movement=speed or (0 if dice_in(hull["M"]) else STAND_INS[TroopType.CHARIOT].movement),
            **{stat: getattr(own, stat) for stat in ("strength", "toughness", "wounds")},
            initiative=0,
            attacks=own.attacks if fights else 0,
        )
        profile = completed(profile, STAND_INS[TroopType.CHARIOT], ["S", "T", "W", "Ld"], remarks)
        return Body(name, TroopType.CHARIOT, profile, base, tuple(aboard), random_rules(hull), hull)
    if flies:
        profile = best._replace(movement=speed or 1, toughness=own.toughness, wounds=own.wounds)
        profile = completed(profile, STAND_INS[TroopType.WAR_BEAST], ["T", "W", "Ld"], remarks)
        return Body(name, TroopType.WAR_BEAST, profile, base or LARGE_FLYER_BASE, line=hull)
    gunner = crew[0] if aboard else Profile(*[0] * len(own))
    attacks = 1 if gunner.wounds > 1 else gunner.attacks
    profile = gunner._replace(wounds=own.wounds, attacks=attacks)
    needed = ["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
    profile = completed(profile, STAND_INS[TroopType.WAR_MACHINE], needed, remarks)
    rules = [f"Machine Toughness ({own.toughness or USUAL_MACHINE_TOUGHNESS})"]
    return Body(name, TroopType.WAR_MACHINE, profile, base, rules=rules)


def _part(line: StatLine, cast: Cast, remarks: Remarks) -> Part:
    """As many as the choice that bears its name, or its own name, says."""
    count, name = counted_name(line.name)
    for choice in cast.unit.walk():
        written, called = counted_name(choice.name)
        is_its_own = line in choice.stats and len(choice.stats) == 1
        if choice is not cast.unit and (is_its_own or resemblance(called, name) >= ALIKE):
            count = count or written or max(1, choice.count // cast.size)
    profile = profile_of(line, remarks)
    if dice := dice_in(line["A"]):
        profile = profile._replace(attacks=min(average_of(dice), HIGHEST_VALUE))
        remarks.keep(f"{name} A {dice}, played as {profile.attacks}")
    is_beast = glossary().is_mount(name) or (profile.movement > 0 and not profile.leadership)
    return Part(
        name=name, profile=profile, count=min(count or 1, MOST_IN_A_PART), is_mount=is_beast
    )


def _base_of(line: StatLine, cast: Cast) -> str:
    return next((choice.base for choice in cast.unit.walk() if line in choice.stats), "")


def random_rules(line: StatLine) -> list[str]:
    rolled = (("Random Movement", dice_in(line["M"])), ("Random Attacks", dice_in(line["A"])))
    return [f"{rule} ({dice})" for rule, dice in rolled if dice]


def body_of(
    line: StatLine, who: Choice, cast: Cast, usual: Listing | None, remarks: Remarks
) -> Body:
    """Any mount is added later, so a rider's Movement may still be missing."""
    profile = profile_of(line, remarks)
    labels = [line["Type"], *cast.unit.labels, *who.labels]
    kind = stated_type(labels) or (usual.type if usual else _evident_type(profile, cast))
    base = base_in(line["Base"] or _base_of(line, cast) or cast.unit.base)
    if base is None and usual is not None and usual.type is kind:
        base = usual.base_mm
    if any(mentions(label, ["swarm"]) for label in (*labels, who.name)):
        kind, base = TroopType.INFANTRY, base or SWARM_BASE
    profile = completed(profile, STAND_INS[kind], ["T", "W"], remarks)
    crews = {other for member in cast.crew for other in member.stats}
    own = (other for other in cast.lines if not (cast.mount and other in cast.mount.all_stats))
    handlers = (other for other in own if other in crews or glossary().is_crew(other.name))
    parts = [
        _part(other, cast, remarks) for other in handlers if cast.size == 1 and other is not line
    ]
    if not profile.leadership:
        profile = profile._replace(leadership=max((p.profile.leadership for p in parts), default=0))
    name = who.name if who is not cast.unit or not line.name else cast.unit.name
    return Body(name, kind, profile, base, tuple(parts), random_rules(line), line)


def _evident_type(profile: Profile, cast: Cast) -> TroopType:
    rules = " ".join(rule for choice in cast.unit.walk() for rule in choice.rules)
    is_huge = mentions(rules, ["large target"]) or (
        mentions(rules, ["terror"]) and profile.wounds > MONSTER_WOUNDS
    )
    is_character = glossary().heading(cast.unit.group) in CHARACTERS
    if mentions(cast.unit.name, ["chariot"]):
        return TroopType.CHARIOT
    if is_huge or (not is_character and cast.size == 1 and profile.wounds > MONSTER_WOUNDS):
        return TroopType.MONSTER
    if is_character:
        is_ogre_sized = profile.wounds >= MONSTER_WOUNDS and profile.movement >= OGRES_PACE
        return TroopType.MONSTROUS_INFANTRY if is_ogre_sized else TroopType.INFANTRY
    if glossary().artillery_names.first_in(cast.unit.name) and cast.size == 1:
        return TroopType.WAR_MACHINE
    is_swift = profile.movement >= SWIFT
    if is_swift and mentions(cast.unit.name, RIDERS):
        return RIDDEN[profile.wounds >= MONSTROUS_WOUNDS]
    if profile.wounds >= MONSTROUS_WOUNDS:
        return TroopType.MONSTROUS_BEAST if is_swift else TroopType.MONSTROUS_INFANTRY
    return TroopType.WAR_BEAST if is_swift else TroopType.INFANTRY


def steed_of(lines: Sequence[StatLine], cast: Cast, rider: Profile, remarks: Remarks) -> Body:
    """A mount's blank Toughness or Leadership, if it needs them, are its rider's."""
    name = cast.mount.name if cast.mount else lines[0].name
    if len(lines) > 1 or is_blank(lines[0]["I"]):
        hulls = [_with_bonuses(line, rider) for line in lines]
        chariot = machine_of(Cast(cast.mount or cast.unit), hulls, Remarks())
        if chariot is not None and chariot.type is TroopType.CHARIOT:
            return replace(chariot, name=name)
    line = lines[0]
    profile = profile_of(_with_bonuses(line, rider), remarks)
    base = base_in(line["Base"] or _base_of(line, cast))
    steed = Body(name, TroopType.MONSTER, profile, base, rules=random_rules(line), line=line)
    is_bonus = "+" in line["W"]
    if profile.wounds < (rider.wounds + MONSTROUS_WOUNDS if is_bonus else MONSTER_WOUNDS):
        steed.type = TroopType.MONSTROUS_BEAST
    else:
        steed.profile = profile._replace(
            toughness=profile.toughness or rider.toughness,
            leadership=profile.leadership or rider.leadership,
        )
    return steed


def _with_bonuses(line: StatLine, rider: Profile) -> StatLine:
    added = profile_of(line, Remarks(), rider)
    sums = {"T": added.toughness, "W": added.wounds}
    bonuses = {stat: str(value) for stat, value in sums.items() if "+" in line[stat]}
    return StatLine(line.name, line.values | bonuses)
