"""From hits to the dead: wounding, saves, and what becomes of a unit that loses models."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.game import Game
from engine.core.marks import Mark
from engine.core.orders import counted
from engine.core.units import Model, Unit, UnitId, Whereabouts
from engine.rules.common.charts import BEST_ARMOUR, NO_SAVE, modified_save, to_wound
from engine.rules.common.equipment import MAN_SIZED, armour_save, ward_save
from engine.rules.common.rolls import saves
from engine.rules.regiments.duels import is_duelling
from engine.rules.regiments.engagement import contacts, disengage, set_contacts
from engine.rules.regiments.queries import Defence, Hit
from engine.rules.regiments.status import Bloodied, Casualties, Destroyed, ShruggedOff
from engine.table.geometry import Pose

CANNOT_WOUND = 7
CONTRAPTIONS = (TroopType.WAR_MACHINE, TroopType.CHARIOT)


def defence_of(game: Game, unit: Unit, model: Model, hit: Hit | None = None) -> Defence:
    traits, in_melee = (
        game.rules.traits(model.troop),
        hit is not None and hit.kind in ("blow", "crush"),
    )
    armour, ward = armour_save(model.troop, traits, in_melee), ward_save(traits)
    defence = game.adjusted(Defence(unit, model, hit, model.profile.toughness, armour, ward))
    return defence if defence.armour >= BEST_ARMOUR else replace(defence, armour=BEST_ARMOUR)


def wound_needed(defence: Defence, hit: Hit) -> int:
    return CANNOT_WOUND if defence.is_proof else to_wound(hit.strength, defence.toughness)


def armour_needed(defence: Defence, hit: Hit) -> int:
    if hit.ignores_armour:
        return NO_SAVE
    return modified_save(defence.armour, hit.strength, hit.piercing)


class Harm:
    """The hurt that one attack does to one unit. Deal it out, then `report` it.

    Where a method takes a model, None stands for the rank and file, who fall from the back.
    """

    def __init__(self, game: Game, unit: Unit, by: Unit | None = None) -> None:
        self.game = game
        self._before = unit
        self._by = by
        self.wounds = 0
        self.excess = 0
        """Unsaved wounds beyond those that the victims had to lose."""
        self.slain: list[Model] = []
        self.working: list[str] = []

    def hit(self, model: Model | None, count: int, hit: Hit, poisoned: int = 0) -> None:
        """Roll to wound and to save. `poisoned` more hits wound without a roll."""
        if (victim := self._victim(model)) is None or count + poisoned == 0:
            return
        defence = defence_of(self.game, self._unit, victim, hit)
        needed = wound_needed(defence, hit)
        if count and defence.is_proof:
            self._shrug_off(ShruggedOff(victim.home, hit.strength, defence.toughness))
            count = 0
        faces = self.game.throw(count, f"wound {needed}+", lambda face: face >= needed)
        self._note("cannot wound" if defence.is_proof else f"wound {needed}+")
        killing = faces.count(6) if hit.killing_blow and victim.troop.type in MAN_SIZED else 0
        for _ in range(killing - self._save(killing, defence.ward, defence.ward_name)):
            self.excess += self._victim(model) is None
            self.slay(model)
        wounds = sum(face >= needed for face in faces) - killing + poisoned
        if self._victim(model) is None and is_duelling(victim):
            self.excess += self._unsaved(wounds, defence, hit)
        else:
            self.wound(model, wounds, hit)

    def wound(self, model: Model | None, count: int, hit: Hit) -> None:
        """Roll to save against wounds that have been caused."""
        if (victim := self._victim(model)) is None or count == 0:
            return
        defence = defence_of(self.game, self._unit, victim, hit)
        for _ in range(self._unsaved(count, defence, hit)):
            if (victim := self._victim(model)) is not None:
                many = hit.wounds if victim.wounds > 1 or is_duelling(victim) else None
                self.lose(model, 1 if many is None else self.game.roll(many, "wounds"))
            else:
                self.excess += 1

    def _shrug_off(self, event: ShruggedOff) -> None:
        if "cannot wound" not in self.working:
            self.game.announce(event)

    def _unsaved(self, count: int, defence: Defence, hit: Hit) -> int:
        count -= self._save(count, armour_needed(defence, hit), "save")
        return count - self._save(count, defence.ward, defence.ward_name)

    def wither(self, wounds: int) -> None:
        """Take wounds with no save from the rank and file, and only then from characters."""
        for _ in range(wounds):
            self.lose(None if self._unit.troopers else next(reversed(self._unit.models), None), 1)

    def lose(self, model: Model | None, wounds: int) -> None:
        """Take wounds from one model, with no save. Any more than it has are lost."""
        if (victim := self._victim(model)) is not None and wounds > 0:
            self._take(victim, wounds)

    def pick_off(self, model: Model) -> None:
        """Slay this very model, where another would usually step into its place."""
        self._take(model, model.wounds)

    def _take(self, victim: Model, wounds: int) -> None:
        game, unit = self.game, self._unit
        if not unit.has(Bloodied):
            game.mark(unit.id, Bloodied(tuple((m.id, m.wounds_lost) for m in unit.models)))
        self.wounds += min(wounds, victim.wounds)
        self.excess += max(wounds - victim.wounds, 0)
        if wounds < victim.wounds:
            hurt = replace(victim, wounds_lost=victim.wounds_lost + wounds)
            game.change(unit.id, models=tuple(hurt if m is victim else m for m in unit.models))
            return
        self.slain.append(victim)
        left = tuple(m for m in unit.models if m is not victim)
        game.change(
            unit.id, models=left, whereabouts=unit.whereabouts if left else Whereabouts.GONE
        )
        if victim.home != unit.id:
            game.change(victim.home, whereabouts=Whereabouts.GONE)

    def slay(self, model: Model | None) -> None:
        if (victim := self._victim(model)) is not None:
            self.lose(model, victim.wounds)

    @property
    def toll(self) -> str:
        """To follow a colon: "3 slain", "1 wound", "no harm"."""
        before = self._before
        if before.size == 1 and len(self.slain) == len(before.models) == 1:
            return "destroyed" if before.troop.type in CONTRAPTIONS else "slain"
        names = [
            self.game.any_unit(m.home).name
            for m in self.slain
            if m.is_character or m.troop.is_steed
        ]
        troopers = len(self.slain) - len(names)
        dead = " and ".join([str(troopers)] * bool(troopers) + names)
        earlier = {model.id: model.wounds_lost for model in before.models}
        hurt = sum(model.wounds_lost - earlier[model.id] for model in self._unit.models)
        tolls = [f"{dead} slain"] * bool(dead) + [counted(hurt, "wound")] * bool(hurt)
        return ", ".join(tolls) or "no harm"

    def report(
        self, rule: str, text: str, working: Sequence[str] = (), marks: Sequence[Mark] = ()
    ) -> None:
        """Log the attack, and see to a unit that it has finished off."""
        game, before, by = self.game, self._before, self._by
        event = Casualties(before.id, self.wounds, len(self.slain), None if by is None else by.id)
        detail = ", ".join((*working, *self.working))
        game.record(
            rule, text, event, about=before if by is None else by, detail=detail, marks=marks
        )
        if self.slain and not self._unit.troopers:
            heirs = self._unit.models
            _pass_to_characters(game, self._unit)
            if before.size > 1:
                destroy(game, before, "regiments.destroyed", f"{before.does('are')} destroyed")
            elif heirs:
                text = f"{game.any_unit(heirs[0].home).name} fights on without {before.name}"
                destroy(game, before, "regiments.destroyed", text)
            else:  # The attack's own entry has told of a single model's end.
                game.announce(_remove(game, before))

    @property
    def _unit(self) -> Unit:
        return self.game.any_unit(self._before.id)

    def _victim(self, model: Model | None) -> Model | None:
        unit = self._unit
        if model is None or not (model.home != unit.id or model.is_character or is_duelling(model)):
            return next((m for m in reversed(unit.troopers) if not is_duelling(m)), None)
        return next((other for other in unit.models if other.id == model.id), None)

    def _save(self, count: int, needed: int, name: str) -> int:
        if count and needed < NO_SAVE:
            self._note(f"{name} {max(needed, 2)}+")
        return saves(self.game, count, needed, name)

    def _note(self, working: str) -> None:
        if working not in self.working:
            self.working.append(working)


def destroy(
    game: Game,
    unit: Unit,
    rule: str,
    text: str,
    *,
    left_table: bool = False,
    detail: str = "",
    paths: Mapping[UnitId, Sequence[Pose]] | None = None,
) -> None:
    """Take a unit out of the game, with every character in it."""
    event = _remove(game, unit, left_table)
    game.record(rule, text, event, about=unit, detail=detail, paths=paths)


def _remove(game: Game, unit: Unit, left_table: bool = False) -> Destroyed:
    busy = tuple(friend.id for friend in game.friends(unit) if contacts(friend))
    disengage(game, unit.id)
    for home in dict.fromkeys((unit.id, *(model.home for model in game.any_unit(unit.id).models))):
        game.change(home, models=(), whereabouts=Whereabouts.GONE)
    return Destroyed(unit.id, unit.outline.corners, left_table, busy)


def _pass_to_characters(game: Game, unit: Unit) -> None:
    """Characters who outlive their unit stay together, in its place and in its plight."""
    if not unit.models:
        return
    heir = unit.models[0].home
    game.change(
        heir,
        models=unit.models,
        whereabouts=Whereabouts.TABLE,
        pose=unit.pose,
        files=min(unit.files, len(unit.models)),
        platform=unit.platform,
        statuses=unit.statuses,
    )
    for contact in contacts(unit):
        theirs = contacts(game.any_unit(contact.enemy))
        swapped = (c._replace(enemy=heir) if c.enemy == unit.id else c for c in theirs)
        set_contacts(game, contact.enemy, tuple(swapped))
    game.change(unit.id, models=())
