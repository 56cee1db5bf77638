"""Handing a squad's weapons and wargear out among its models."""

from dataclasses import dataclass, replace

from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.known_troops import squad_listings, squad_lore
from engine.storage.rosters.roster import Choice
from engine.storage.rosters.squad_casts import SquadCast, Trooper
from engine.storage.rosters.squad_kits import (
    MOUNTINGS,
    Arsenal,
    Wargear,
    rules_of,
    wargear_of,
)
from engine.storage.rosters.words import key_of, mentions

TEAM = "Heavy Weapons Team"
TEAM_MEMBERS = ("Guardsman", "Veteran")
LEADERS_ARMS = ("power", "pistol", "force")
ONE_MANS_GEAR = frozenset(("Vox-caster", "Medi-pack"))
MOST_ALIKE = 6
SIDEARMS = {"melee", "pistol", "grenade"}


@dataclass(eq=False)
class Soldier:
    trooper: Trooper
    gear: Wargear
    has_special_weapon: bool = False

    def is_issued(self, gear: Wargear) -> bool:
        """Whether he has those weapons as standard."""
        known = self.trooper.known
        standard = squad_listings()[known].weapons if known else ()
        return bool(gear.weapons) and set(gear.weapons) <= set(standard)


@dataclass
class Quartermaster:
    arsenal: Arsenal
    is_generated: bool

    def soldiers(self, cast: SquadCast, remarks: Remarks) -> list[Soldier]:
        owner = cast.unit.name
        common = rules_of(cast.unit, owner, self.arsenal, remarks)
        soldiers: list[Soldier] = []
        for trooper in cast.troopers:
            own = (
                rules_of(trooper.holder, owner, self.arsenal, remarks)
                if trooper.holder
                else Wargear()
            )
            kind = [Soldier(trooper, common + own) for _ in range(trooper.count)]
            for choice in trooper.gear:
                self._hand_out(choice, kind, owner, remarks)
            soldiers += kind
        for choice in cast.gear:
            self._hand_out(choice, soldiers, owner, remarks)
        for soldier in soldiers:
            if soldier.trooper.line is not None and not soldier.gear.weapons:
                self._arm_as_usual(soldier, soldier.trooper.line.name, remarks)
        self._share_the_leaders_rifle(soldiers, remarks)
        return soldiers

    def _arm_as_usual(self, soldier: Soldier, name: str, remarks: Remarks) -> None:
        """Rosters often leave out the weapons that a model always has."""
        known = (troop for each, troop in squad_listings().items() if key_of(each) == key_of(name))
        if usual := next((troop.weapons for troop in known), ()):
            soldier.gear += Wargear(tuple(map(self.arsenal.named, usual)))
            text = f"The list gives '{name}' no weapon, so he has the usual {', '.join(usual)}."
            remarks.doubt(Doubt.GUESSED_NAME, text)

    def _hand_out(self, choice: Choice, among: list[Soldier], owner: str, remarks: Remarks) -> None:
        """Free weapons and all other wargear go to everyone, and bought ones to so many."""
        gear = wargear_of(choice, owner, self.arsenal, remarks)
        is_grenade = all(item.endswith("grenade") for item in gear.weapons)
        is_grenade = is_grenade and (choice.number is None or self.is_generated)
        is_free = self.is_generated and choice.count == 1 and not choice.points
        is_free = is_free or _is_plural(choice, gear)
        is_common = (is_grenade or is_free) and ONE_MANS_GEAR.isdisjoint(gear.rules)
        if is_common or choice.count >= len(among):
            times = min(max(1, choice.count // len(among)), MOST_ALIKE)
            for soldier in among:
                soldier.gear += replace(gear, weapons=gear.weapons * times)
            return
        is_leaders = any(mentions(item, LEADERS_ARMS) for item in gear.weapons)
        armed = [soldier for soldier in among if soldier.is_issued(gear)]
        fit = [soldier for soldier in among if not soldier.is_issued(gear)]
        fit.sort(key=lambda s: (s.trooper.is_leader != is_leaders, s.has_special_weapon))
        if is_heavy := set(gear.weapons) & set(squad_lore().team_weapons):
            fit.sort(key=lambda soldier: soldier.trooper.known != TEAM)
        for soldier in fit[: max(0, choice.count - len(armed))]:
            soldier.gear += gear
            soldier.has_special_weapon = True
            if is_heavy:
                _form_team(soldier, among)

    def _share_the_leaders_rifle(self, soldiers: list[Soldier], remarks: Remarks) -> None:
        """A roster may name the squad's standard gun only where the leader could swap it."""
        leaders = (soldier.trooper for soldier in soldiers if soldier.trooper.is_leader)
        free = (c for leader in leaders for c in leader.gear if c.weapons and not c.points)
        items = (self.arsenal.add(choice.weapons[0], remarks) for choice in free)
        rifle = next((i for i in items if i and "rapid fire" in self.arsenal.kinds_of(i)), None)
        for soldier in soldiers:
            kinds = {kind for item in soldier.gear.weapons for kind in self.arsenal.kinds_of(item)}
            if rifle and not soldier.trooper.is_leader and kinds <= SIDEARMS:
                soldier.gear += Wargear((rifle,))
                text = f"'{soldier.trooper.name}' has no gun listed, and takes a {rifle} too."
                remarks.doubt(Doubt.GUESSED_NAME, text)


def _is_plural(choice: Choice, gear: Wargear) -> bool:
    """Such as "Shotguns" with no number, which the whole squad takes."""
    is_one_kind = choice.count == 1 and len(gear.weapons) == 1 and not gear.weapons[0].endswith("s")
    return (
        is_one_kind and choice.name.endswith("s") and not mentions(choice.name, MOUNTINGS - {"gun"})
    )


def _form_team(gunner: Soldier, squad: list[Soldier]) -> None:
    """He and a loader become one model."""
    loaders = [s for s in squad if s.trooper is gunner.trooper and not s.has_special_weapon]
    if gunner.trooper.known in TEAM_MEMBERS and loaders:
        gunner.trooper = Trooper(TEAM, 1, known=TEAM)
        squad.remove(loaders[-1])
