"""A fantasy roster as an army file."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.armies.catalogue import UNIT_COMMAND, ArmyFile, Models, Pick
from engine.armies.listings import OwnTroop
from engine.armies.lists import MOST_MODELS, Role
from engine.armies.troops import CHARACTERS, TroopType
from engine.errors import BadInput
from engine.storage.armies import army_of
from engine.storage.army_troops import USUAL_SIZES
from engine.storage.rosters.assembly import (
    Draft,
    Mustered,
    assembled,
    check_size,
    looked_up_findings,
    own_name,
    share_out,
)
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.known_troops import book_of
from engine.storage.rosters.recruits import Recruit
from engine.storage.rosters.regiment_casts import Cast, cast_of
from engine.storage.rosters.regiment_troops import recruit
from engine.storage.rosters.roster import Choice, Roster

LONERS = (TroopType.MONSTER, TroopType.WAR_MACHINE)
DEAREST_TROOPER = 65
"""A troop that costs more may well come singly."""


@dataclass
class _Muster:
    roster: Roster
    book: str
    troops: dict[str, OwnTroop | None] = field(default_factory=dict)
    """None for a catalogue's troop that is used as it stands."""
    items: list[str] = field(default_factory=list)
    looked_up: list[str] = field(default_factory=list)

    def drafts(self, unit: Choice, heading: str) -> Iterator[Draft[Pick]]:
        """The unit, and then those within it."""
        cast = cast_of(unit)
        inner = [list(self.drafts(nested, heading)) for nested in cast.nested]
        points = None
        if unit.is_priced:
            points = sum(choice.points or 0 for choice in unit.walk(*cast.nested))
            points = share_out(points, [d for drafts in inner for d in drafts])
        if cast.lines or cast.bodies or points or not inner:
            yield from self._own_drafts(cast, heading, points)
        yield from (draft for drafts in inner for draft in drafts)

    def _own_drafts(self, cast: Cast, heading: str, points: float | None) -> Iterator[Draft[Pick]]:
        remarks = Remarks()
        bodies = cast.bodies or [cast.unit]
        main = max(bodies, key=lambda body: body.count)
        first = recruit(main, cast, heading, self.book, self.roster.is_generated, remarks)
        if first.looked_up:
            self.looked_up.append(first.looked_up)
        size = self._size(cast, first, points, remarks)
        stands_alone = first.category in CHARACTERS or first.type in LONERS
        others = [] if stands_alone else list(self._others(cast, main, heading, remarks))
        copies = size if stands_alone else 1
        worth = first.price * size
        if points is None and not worth:
            remarks.doubt(Doubt.POINTS_DIFFER, "The list gives it no points.")
        for _ in range(copies):
            pick = Pick(
                troop=self._enrol(first),
                name=cast.unit.title,
                models=size // copies - sum(other.count for other in others),
                others=tuple(others),
                options=first.options,
                command=_command(first, size // copies, remarks),
                mount=self._enrol(first.mount) if first.mount else None,
                level=first.level,
                lore=first.lore,
            )
            pick = self._with_items(pick, first.kit.items, remarks)
            yield Draft(pick, None if points is None else points / copies, worth / copies, remarks)

    def _others(self, cast: Cast, main: Choice, heading: str, remarks: Remarks) -> Iterator[Models]:
        for body in cast.bodies:
            if body is not main and body.name != main.name:
                kind = recruit(body, cast, heading, self.book, self.roster.is_generated, remarks)
                if kind.category not in CHARACTERS:
                    yield Models(troop=self._enrol(kind), count=body.count, options=kind.options)

    def _size(self, cast: Cast, troop: Recruit, points: float | None, remarks: Remarks) -> int:
        usual = 1 if troop.category in CHARACTERS else USUAL_SIZES.get(troop.type, 1)
        if troop.price > DEAREST_TROOPER:
            usual = 1
        if cast.is_size_a_guess and usual == 1:
            remarks.keep(f"{cast.size} {cast.bodies[0].name}")
            return 1
        size = cast.size
        if cast.is_size_a_guess:
            text = f"Its size was taken to be the {size} of '{cast.bodies[0].name}'."
        elif cast.is_oddly_mixed:
            kinds = " and ".join(f"{body.count} {body.name}" for body in cast.bodies)
            text = f"It was counted as {kinds}."
        elif not cast.is_counted and usual > 1:
            affords = int(points / troop.price) if points and troop.price else 0
            size = min(affords, MOST_MODELS) or usual
            text = f"The list gives no size, so it has {size}{' for its points' * bool(affords)}."
        elif size == 1 and not cast.bodies and usual > 1 and troop.wounds == 1:
            text = "The list seems to give it only one model."
        else:
            return check_size(cast.unit.title, size, MOST_MODELS)
        remarks.doubt(Doubt.DOUBTFUL_SIZE, text)
        return check_size(cast.unit.title, size, MOST_MODELS)

    def _enrol(self, troop: Recruit) -> str:
        is_hidden = troop.own is None and self.troops.get(troop.name) is not None
        own = OwnTroop(like=troop.name) if is_hidden else troop.own
        return own_name(self.troops, troop.name, own)

    def _with_items(self, pick: Pick, items: list[str], remarks: Remarks) -> Pick:
        """An item that our rules would refuse him stays as a note."""
        for item in items:
            trial = pick.model_copy(update={"items": (*pick.items, item)})
            if item not in self.items and self._is_allowed(trial):
                self.items.append(item)
                pick = trial
            else:
                remarks.keep(f"{'another ' * (item in self.items)}{item}")
        return pick

    def _is_allowed(self, pick: Pick) -> bool:
        try:
            army_of(self.file("Trial", (pick,)))
        except BadInput:
            return False
        return True

    def file(self, name: str, picks: tuple[Pick, ...]) -> ArmyFile:
        own = {name: troop for name, troop in self.troops.items() if troop is not None}
        return ArmyFile(format=1, name=name, unit=picks, troops=own)


def _command(troop: Recruit, size: int, remarks: Remarks) -> tuple[Role, ...]:
    is_character = troop.category in CHARACTERS
    allowed = (Role.BATTLE_STANDARD,) if is_character else UNIT_COMMAND if size > 1 else ()
    roles = [role for role in allowed if role in troop.kit.command][:size]
    for role in troop.kit.command:
        if role not in roles:
            remarks.keep(role)
    return tuple(roles)


def muster_regiments(roster: Roster) -> Mustered:
    muster = _Muster(roster, book_of(roster.faction, (unit.name for unit in roster.units)))
    drafts = assembled(roster, lambda unit: muster.drafts(unit, unit.group))
    file = muster.file(roster.name, tuple(draft.finished(draft.unit.title) for draft in drafts))
    named = (p.model_copy(update={"name": None}) if p.name == p.troop else p for p in file.unit)
    file = file.model_copy(update={"unit": tuple(named)})
    findings = [
        f for d, name in zip(drafts, file.names, strict=True) for f in d.remarks.about(name)
    ]
    return file, [*looked_up_findings(muster.looked_up, "8th"), *findings]
