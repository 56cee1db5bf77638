"""An army list as a skirmish force: every model a unit of its own, and one of them the leader."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.lists import Army, Entry, Role
from engine.armies.magic import Wizardry
from engine.armies.troops import Troop, TroopType
from engine.core.game import Game
from engine.core.rules import split_rule
from engine.core.units import SideId, Unit, UnitId
from engine.rules.common.equipment import MACHINE_TOUGHNESS

CREW_BASE_MM = 20.0
LOANED = "Loaned"


def is_machine(troop: Troop) -> bool:
    return troop.type is TroopType.WAR_MACHINE


def _one_of(name: str) -> str:
    for plural, singular in (("men", "man"), ("lves", "lf")):
        if name.endswith(plural):
            return name.removesuffix(plural) + singular
    return name[:-1] if name.endswith("s") and not name.endswith(("ss", "os")) else name


def _on_round_base(troop: Troop) -> Troop:
    """Ruling: bases are round, and as wide as the mean of the square base's sides."""
    across = sum(troop.base_mm) / 2
    return replace(troop, base_mm=(across, across), round_base=True)


def _without_grand_magic(troop: Troop) -> Troop:
    """Ruling: a wizard's higher levels are given back, with their points, and so is a banner."""
    troop = replace(troop, items=tuple(item for item in troop.items if item.kind != "banner"))
    if (wizard := troop.wizard) is None:
        return troop
    novice = Wizardry(level=1, lore=wizard.lore)
    return replace(troop, points=troop.points - wizard.level_points, wizard=novice)


def _singles(entry: Entry) -> Iterator[Entry]:
    """Ruling: standards and musicians do nothing in a skirmish, and are left at home."""
    if is_machine(entry.troop):
        for number in range(1, entry.models + 1):
            name = f"{entry.name} {number}" if entry.models > 1 else entry.name
            yield from _machine_and_crew(entry.model_copy(update={"name": name}))
        return
    for number, troop in enumerate(map(_without_grand_magic, entry.troops), start=1):
        leads = number == 1 and Role.CHAMPION in entry.command
        name = entry.name
        if len(entry.troops) > 1:
            name = f"{_one_of(name)} {'Champion' if leads else number}"
        yield Entry(
            name=name,
            troop=_on_round_base(troop),
            command=(Role.CHAMPION,) * leads,
            stated_points=None if entry.stated_points is None else troop.points,
        )


def _machine_and_crew(entry: Entry) -> Iterator[Entry]:
    """A catalogue gives a machine its crew's profile, with a Wound for each of them."""
    troop = entry.troop
    toughness = int(
        dict(map(split_rule, troop.rules)).get(MACHINE_TOUGHNESS) or troop.profile.toughness
    )
    frame = troop.profile._replace(weapon_skill=0, toughness=toughness, attacks=0, leadership=0)
    yield Entry(name=entry.name, troop=_on_round_base(replace(troop, profile=frame, armour=())))
    for number in range(1, 0 if LOANED in troop.rules else troop.profile.wounds + 1):
        crewman = Troop(
            name=f"{troop.name} crew",
            category=troop.category,
            type=TroopType.INFANTRY,
            base_mm=(CREW_BASE_MM, CREW_BASE_MM),
            profile=troop.profile._replace(wounds=1),
            points=0,
            armour=troop.armour,
            round_base=True,
        )
        yield Entry(name=f"{entry.name} Crew {number}", troop=crewman, joins=entry.name)


def as_force(army: Army) -> Army:
    return army.model_copy(
        update={"units": tuple(one for entry in army.units for one in _singles(entry))}
    )


def leader_of(game: Game, side: SideId) -> UnitId:
    """Ruling: a character leads; failing that a champion; failing that the best Leadership."""
    force = {id_: entry for id_, (own, entry) in game.setup.entries.items() if own == side}

    def standing(unit_id: UnitId) -> tuple[bool, bool, int]:
        entry = force[unit_id]
        return (
            entry.troop.is_character,
            Role.CHAMPION in entry.command,
            entry.troop.profile.leadership,
        )

    return max(force, key=standing)


def fighting_men(game: Game, side: SideId) -> list[Unit]:
    """A side's models on the table, without its machines."""
    return [unit for unit in game.units(side) if not is_machine(unit.troop)]
