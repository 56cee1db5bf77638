"""A roster for Warhammer 40,000 or The Horus Heresy as an army file of squads."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.armies.catalogue import Models
from engine.armies.squad_catalogue import (
    LARGEST_SQUAD,
    SQUAD_CATEGORIES,
    OwnSquadTroop,
    Squad,
    SquadArmyFile,
)
from engine.armies.troops import Category
from engine.storage.armies import squad_catalogue
from engine.storage.rosters.assembly import (
    Draft,
    Mustered,
    announce_guess,
    assembled,
    check_size,
    looked_up_findings,
    own_name,
    share_out,
)
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import squad_listings, usual_squads
from engine.storage.rosters.roster import Choice, Roster
from engine.storage.rosters.squad_casts import SquadCast, Trooper, is_vehicle, squad_cast_of
from engine.storage.rosters.squad_kits import (
    Arsenal,
    weapon_names,
)
from engine.storage.rosters.squad_soldiers import Quartermaster, Soldier
from engine.storage.rosters.squad_troops import squad_troop
from engine.storage.rosters.words import is_a, key_of, likeness, mentions


@dataclass
class _Muster:
    roster: Roster
    troops: dict[str, OwnSquadTroop | None] = field(default_factory=dict)
    arsenal: Arsenal = field(default_factory=Arsenal)
    looked_up: list[str] = field(default_factory=list)

    def drafts(self, unit: Choice, heading: str) -> Iterator[Draft[Squad]]:
        """The unit, with each of its vehicles apart, and then the units within it."""
        remarks = Remarks()
        cast = squad_cast_of(unit, remarks)
        inner = [
            draft
            for nested in cast.nested
            for draft in self.drafts(nested, Category.TRANSPORT if is_vehicle(nested) else heading)
        ]
        points = None
        if unit.is_priced:
            own = sum(choice.points or 0 for choice in unit.walk(*cast.nested))
            points = share_out(own, inner)
        only_holds = inner and not cast.troopers and not usual_squads().named(unit.name)
        is_a_squad = unit.number is not None or all(map(is_vehicle, cast.nested))
        if only_holds and (self.roster.is_generated or not is_a_squad):
            inner[0].points = (inner[0].points or 0) + (points or 0)
            for name in (*unit.rules, *(choice.name for choice in cast.gear)):
                inner[0].remarks.keep(name)
        else:
            yield from self._own_drafts(cast, heading, points, remarks)
        yield from inner

    def _own_drafts(
        self, cast: SquadCast, heading: str, points: float | None, remarks: Remarks
    ) -> Iterator[Draft[Squad]]:
        self._name_troopers(cast, remarks)
        check_size(cast.unit.title, sum(t.count for t in cast.troopers), LARGEST_SQUAD)
        soldiers = Quartermaster(self.arsenal, self.roster.is_generated).soldiers(cast, remarks)
        on_foot = [soldier for soldier in soldiers if not soldier.trooper.is_vehicle]
        groups = [[s] for s in soldiers if s.trooper.is_vehicle] + [on_foot] * bool(on_foot)
        category = glossary().heading(heading)
        category = category if category in SQUAD_CATEGORIES else None
        for group in groups:
            kinds = Counter(self._enrol(soldier, category, remarks) for soldier in group)
            models = (Models(troop=t, count=n, options=o) for (t, o), n in kinds.items())
            worth = sum(squad_listings()[s.trooper.known].points for s in group if s.trooper.known)
            if points is None and not worth:
                remarks.doubt(Doubt.POINTS_DIFFER, "The list gives it no points.")
            squad = Squad(name=cast.unit.title, models=tuple(models))
            yield Draft(squad, None if points is None else points / len(groups), worth, remarks)

    def _name_troopers(self, cast: SquadCast, remarks: Remarks) -> None:
        """Models with no stat line get one by their own name, or by their unit's."""
        if not cast.troopers:
            self._fill_as_usual(cast, remarks)
        for trooper in cast.troopers:
            if trooper.line is None and trooper.known is None:
                trooper.known = _listing_named(trooper.name, cast.unit.name, remarks)
            if trooper.known is not None and trooper.known not in squad_catalogue().troops:
                self.looked_up.append(trooper.known)
        if any(t.line and mentions(t.line["Type"], ["artillery"]) for t in cast.troopers[1:]):
            kinds = " and ".join(f"{t.count} {t.name}" for t in cast.troopers)
            remarks.doubt(Doubt.DOUBTFUL_SIZE, f"It was counted as {kinds}.")
        (first, *others), is_hq = cast.troopers, glossary().heading(cast.unit.group) is Category.HQ
        is_lone = not others and first.count == 1 and first.holder is None and not is_hq
        if is_lone and not first.is_vehicle and mentions(cast.unit.name, ["squad", "mob", "team"]):
            remarks.doubt(Doubt.DOUBTFUL_SIZE, "The list seems to give it only one model.")

    def _fill_as_usual(self, cast: SquadCast, remarks: Remarks) -> None:
        unit = cast.unit
        found = usual_squads().find([unit.name, unit.name.partition(" (")[0]])
        usual = dict(found.known.troop) if found else {}
        counted = _models_among(cast, usual)
        is_whole = sum(c.count for c in counted) == unit.number
        if is_whole or (unit.number is None and any(c.number for c in counted)):
            cast.troopers = [Trooper(c.name, c.count, gear=list(c.walk())[1:]) for c in counted]
            cast.gear = [c for c in cast.gear if not any(c in each.walk() for each in counted)]
            for name in [] if is_whole else [*usual][:-1]:
                if not any(mentions(c.name, name.split()[-1:]) for c in counted):
                    cast.troopers.insert(0, Trooper(name, usual[name], known=name))
            return
        if found is None:
            cast.troopers = [Trooper(unit.name, unit.count)]
            if unit.number is None and glossary().heading(unit.group) is not Category.HQ:
                remarks.doubt(Doubt.DOUBTFUL_SIZE, "The list gives no size, so it has 1.")
            return
        announce_guess(unit.name, found, remarks)
        size, last = sum(usual.values()), [*usual][-1]
        if unit.number is not None:
            usual[last] = max(0, usual[last] + unit.number - size)
        elif size > 1:
            remarks.doubt(
                Doubt.DOUBTFUL_SIZE, f"The list gives no size, so it has the usual {size}."
            )
        cast.troopers = [Trooper(name, n, known=name) for name, n in usual.items() if n]
        cast.troopers = cast.troopers or [Trooper(last, 1, known=last)]

    def _enrol(
        self, soldier: Soldier, category: Category | None, remarks: Remarks
    ) -> tuple[str, tuple[str, ...]]:
        trooper = soldier.trooper
        own, options = squad_troop(trooper, category, soldier.gear, self.arsenal, remarks)
        name = trooper.known or (trooper.line.name if trooper.line else "") or trooper.name
        if own is None and self.troops.get(name) is not None:
            own = OwnSquadTroop(like=name)
        return own_name(self.troops, name, own), options


def _models_among(cast: SquadCast, usual: Iterable[str]) -> list[Choice]:
    """Known troops and namesakes of the unit. If those are counted, its leader is one more."""
    own = {key_of(name) for name in (cast.unit.name, *usual)}
    is_unsized = cast.unit.number is None
    models = [
        choice
        for choice in cast.gear
        if _is_model(choice)
        or (choice.number and key_of(choice.name) in own)
        or (is_unsized and choice.number and (choice.children or _is_kin(choice, cast.unit)))
    ]
    if is_unsized and any(choice.number for choice in models):
        return [c for c in cast.gear if c in models or is_a(c.name, glossary().leaders)]
    return models


def _listing_named(name: str, squad: str, remarks: Remarks) -> str | None:
    """A leader whom we do not know is like the first model of his squad."""
    name = name.partition(" (")[0]
    if same := [known for known in squad_listings() if key_of(known) == key_of(name)]:
        return same[0]
    if is_a(name, glossary().leaders) and (usual := usual_squads().named(squad)):
        first = next(iter(usual[0].troop))
        remarks.doubt(Doubt.GUESSED_NAME, f"'{name}' was read as {first}.")
        return first
    if (found := usual_squads().find([name])) is None:
        return None
    announce_guess(name, found, remarks)
    return [*found.known.troop][-1]


def _is_kin(choice: Choice, unit: Choice) -> bool:
    return likeness(choice.name, unit.name) > 0 and not weapon_names().within(choice.name)[0]


def _is_model(choice: Choice) -> bool:
    name = choice.name.partition(" (")[0]
    return bool(usual_squads().named(name)) and not weapon_names().exactly(name)


def muster_squads(roster: Roster) -> Mustered:
    muster = _Muster(roster)
    drafts = assembled(roster, lambda unit: muster.drafts(unit, unit.group))
    taken: dict[str, int | None] = {}
    names = [own_name(taken, draft.unit.name, number) for number, draft in enumerate(drafts)]
    named = list(zip(drafts, names, strict=True))
    file = SquadArmyFile(
        format=1,
        name=roster.name,
        weapons=tuple(weapon for profiles in muster.arsenal.own.values() for weapon in profiles),
        unit=tuple(draft.finished(name) for draft, name in named),
        troops={name: troop for name, troop in muster.troops.items() if troop is not None},
    )
    findings = [finding for draft, name in named for finding in draft.remarks.about(name)]
    return file, [*looked_up_findings(muster.looked_up, "7th"), *findings]
