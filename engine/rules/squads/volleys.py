"""Rolling a squad's shots, one kind of gun at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, cycle, islice

import numpy as np

from engine.core.asks import Press
from engine.core.decisions import Offer
from engine.core.dice import D3
from engine.core.game import Game
from engine.core.marks import Area, Line, Mark, Ring, inches
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import ModelId, Unit, UnitId
from engine.rules.squads.attacks import (
    Hits,
    pooled,
    roll_to_hit,
    roll_to_wound,
    rolls_alike,
    so_many,
    source_of,
    working,
)
from engine.rules.squads.casualties import Toll
from engine.rules.squads.clock import end_of_next_turn
from engine.rules.squads.contact import is_locked
from engine.rules.squads.guns import BARRAGE, Firing, Fusillade, Mode
from engine.rules.squads.queries import Attack
from engine.rules.squads.status import FallingBack, GoneToGround, Swooping
from engine.rules.squads.templates import Cover, aim_blast, aim_template, marker, scatter
from engine.rules.squads.traits import is_monster, is_vehicle, profile_of
from engine.rules.squads.vehicles import lose_hull_points, strike_vehicle
from engine.rules.squads.wounds import (
    Exposure,
    Wound,
    allocate,
    best_save,
    nearest_to,
    saves_of,
    wound_model,
)
from engine.table.geometry import TOUCH

volleys = Module("volleys")

GETS_HOT = "Gets Hot"
OVERHEATED = Wound("an overheated gun")


@dataclass(frozen=True)
class Duck(Press):
    """Going to ground before so many wounds, with the nearest model's save before and after."""

    wounds: int
    saves: tuple[int, int]


def may_go_to_ground(game: Game, unit: Unit) -> bool:
    is_big = is_vehicle(unit) or is_monster(unit)
    return not (is_big or unit.has(GoneToGround, FallingBack, Swooping) or is_locked(game, unit))


def go_to_ground(game: Game, unit: Unit) -> Unit:
    return game.mark(unit.id, GoneToGround(end_of_next_turn(game, unit.side)))


def exposure_to(fusillade: Fusillade, firings: Sequence[Firing], anyone: bool = False) -> Exposure:
    """Ruling: cover is judged from the firer who is nearest to the target."""
    target = fusillade.target
    among = np.any([fusillade.open_to(f.model, f.weapon) for f in firings], axis=0) | anyone
    order = fusillade.gaps.min(axis=0).round(3).argsort(kind="stable")
    eye = min(firings, key=lambda firing: firing.range).model.disc.centre
    return Exposure([target.models[i].id for i in order if among[i]], eye, fusillade.unit)


@dataclass
class Tale:
    """What the log will say of one kind of gun."""

    toll: Toll
    workings: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    bystanders: dict[str, None] = field(default_factory=dict)
    """The names of units that were hit besides the target."""


class Volley:
    def __init__(self, game: Game, unit: Unit, target: Unit, mode: Mode, rule: str = "") -> None:
        self.game, self.unit_id, self.target_id = game, unit.id, target.id
        self.mode, self.rule = mode, rule
        self._may_duck = mode != "overwatch"

    async def fire(self, firings: Sequence[Firing]) -> None:
        """Range and sight are judged afresh for each kind of gun, as the target thins."""
        for name in dict.fromkeys(firing.weapon.name for firing in firings):
            unit, target = map(self.game.any_unit, (self.unit_id, self.target_id))
            if not (unit.is_on_table and target.is_on_table):
                return
            fusillade = Fusillade(self.game, unit, target, self.mode)
            still = (
                fusillade.firing(model, firing.weapon)
                for firing in firings
                if firing.weapon.name == name and (model := unit.model(firing.model.id))
            )
            if able := list(filter(None, still)):
                await self._fire_alike(fusillade, able)

    async def _fire_alike(self, fusillade: Fusillade, firings: Sequence[Firing]) -> None:
        unit, weapon, tale = fusillade.unit, firings[0].weapon, Tale(Toll(self.game))
        if self.mode == "overwatch" and weapon.template:
            await self._wall_of_flame(tale, fusillade, firings)
        elif weapon.template or weapon.blast:
            await self._fire_areas(tale, fusillade, firings)
        else:
            await self._fire_shots(tale, fusillade, firings)
        deed = unit.does("throw" if weapon.kind == "grenade" else "fire")
        text = f"{deed} {so_many(weapon, len(firings))} at {fusillade.target.name}"
        text += f", catching {' and '.join(tale.bystanders)}" * bool(tale.bystanders)
        rule = "squads.template" if weapon.template else "squads.shoot-to-hit"
        rule = "squads.blast" if weapon.blast else rule
        if self.mode == "overwatch":
            rule, text = "squads.overwatch", f"Overwatch: {text}"
        text, detail = f"{text}: {tale.toll.outcome}", "; ".join(tale.workings)
        tale.toll.tell(self.rule or rule, text, unit, detail, tale.marks)

    async def _fire_shots(
        self, tale: Tale, fusillade: Fusillade, firings: Sequence[Firing]
    ) -> None:
        game, centre = self.game, fusillade.target.centre
        tale.marks += [Line((firing.model.disc.centre, centre), "accent") for firing in firings]
        attacks = [(fusillade.attack(firing), firing.shots) for firing in firings]
        for attack, shots in pooled(attacks):
            tale.workings.append(f"{counted(shots, 'shot')}, {working(game, attack)}")
            hits = roll_to_hit(game, attack, shots)
            await self._land(tale.toll, attack, hits, exposure_to(fusillade, firings))
            if GETS_HOT in attack.kinds:
                firers = [other.model.id for other, _ in attacks if rolls_alike(other, attack)]
                for firer in islice(cycle(firers), hits.ones):
                    game.then(gets_hot, self.unit_id, firer)

    async def _wall_of_flame(
        self, tale: Tale, fusillade: Fusillade, firings: Sequence[Firing]
    ) -> None:
        attack = fusillade.attack(firings[0])
        hits = sum(self.game.roll(D3, "hits") for _ in firings)
        tale.workings.append(f"{counted(hits, 'hit')}, {working(self.game, attack)}")
        await self._land(tale.toll, attack, Hits(hits), exposure_to(fusillade, firings, True))

    async def _fire_areas(
        self, tale: Tale, fusillade: Fusillade, firings: Sequence[Firing]
    ) -> None:
        """All the templates are laid before any model is removed."""
        game, landings = self.game, []
        for firing in firings:
            if GETS_HOT in firing.weapon.rules and not game.successes(1, 2, GETS_HOT):
                tale.workings.append("overheats")
                game.then(gets_hot, self.unit_id, firing.model.id)
            elif (cover := self._lay(tale, fusillade, firing)) is not None:
                landings.append((firing, cover, cover.hits(game.units())))
        for firing, cover, hits in landings:
            tale.workings += ["hits nobody"] * (not hits)
            for unit_id, count in sorted(hits.items(), key=lambda hit: hit[0] != self.target_id):
                if (victim := game.any_unit(unit_id)).models:
                    await self._engulf(
                        tale, Fusillade(game, fusillade.unit, victim), firing, cover, count
                    )

    async def _engulf(
        self, tale: Tale, fusillade: Fusillade, firing: Firing, cover: Cover, hits: int
    ) -> None:
        """Ruling: a blast, unlike a flame, can wound models that are out of sight or range."""
        victim, weapon, attack = fusillade.target, firing.weapon, fusillade.attack(firing)
        eye = cover.circles.centre if BARRAGE in weapon.rules else firing.model.disc.centre
        among = None
        if weapon.template:
            among = [m.id for m in compress(victim.models, fusillade.open_to(firing.model, weapon))]
        whom = ""
        if victim.id != self.target_id:
            tale.bystanders[victim.name], whom = None, f" on {victim.name}"
        tale.workings.append(f"{counted(hits, 'hit')}{whom}, {working(self.game, attack)}")
        exposure = Exposure(nearest_to(victim, eye, among), eye, fusillade.unit)
        await self._land(tale.toll, attack, Hits(hits), exposure)

    def _lay(self, tale: Tale, fusillade: Fusillade, firing: Firing) -> Cover | None:
        game, unit, target = self.game, fusillade.unit, fusillade.target
        model, weapon = firing.model, firing.weapon
        among = fusillade.open_to(model, weapon)
        if weapon.template:
            if (cover := aim_template(game, unit, model, target, among)) is not None:
                tale.marks.append(Area(cover.circles.outline.corners, "illegal"))
            return cover
        if (aim := aim_blast(game, unit, target, weapon.blast, among)) is None:
            return None
        skill = 0 if fusillade.is_blind(model) else profile_of(game, unit, model).ballistic_skill
        centre = scatter(game, aim, skill, fusillade.attack(firing).reroll_hits == "all")
        if (drift := aim.distance(centre)) > TOUCH:
            tale.workings.append(f"scatters {inches(drift)}")
        tale.marks.append(Line((model.disc.centre, centre), "accent"))
        tale.marks.append(Ring(centre, weapon.blast / 2, "illegal", filled=True))
        return marker(centre, weapon.blast)

    async def _land(self, toll: Toll, attack: Attack, hits: Hits, exposure: Exposure) -> None:
        game, target = self.game, self.game.any_unit(attack.target.id)
        if not target.models:
            return
        if is_vehicle(target):
            hit = Wound(source_of(attack), attack.strength, attack.ap, (), not attack.ignores_cover)
            strike_vehicle(toll, target, hits.number, hit, exposure, attack)
        elif wounds := roll_to_wound(game, attack, hits):
            if target.id == self.target_id and not toll.wounds:
                await self._offer_to_duck(toll, target, wounds, exposure)
            allocate(toll, target.id, wounds, exposure)

    async def _offer_to_duck(
        self, toll: Toll, unit: Unit, wounds: Sequence[Wound], exposure: Exposure
    ) -> None:
        """Asked once in a volley, and only if the nearest model's save would be the better."""
        game, model = self.game, next(filter(None, map(unit.model, exposure.order)), None)
        if not self._may_duck or model is None or not may_go_to_ground(game, unit):
            return
        flat = replace(unit, statuses=(*unit.statuses, GoneToGround(0)))
        before, after = (
            best_save(game, saves_of(game, u, model), wounds[-1], exposure)[0] for u in (unit, flat)
        )
        if after >= before:
            return
        self._may_duck = False
        duck = Offer(
            "yes", f"Go to ground, and save on {after}+", Duck(len(wounds), (before, after))
        )
        answer = await game.choose(
            unit.id,
            f"{unit.does('take')} {counted(len(wounds), 'wound')}. Go to ground?",
            [Offer("no", "Stay up"), duck],
            rule="squads.go-to-ground",
            hint="It could then only snap-fire, and not move or charge, until its next turn ends.",
            repeats=True,
        )
        if answer.offer == duck.key:
            go_to_ground(game, unit)
            toll.notes.append(("squads.go-to-ground", unit.does("go to ground")))


@volleys.step
async def gets_hot(game: Game, unit_id: UnitId, firer: ModelId) -> None:
    """Ruling: a vehicle loses a hull point to it on a roll of 1 to 3."""
    unit, toll = game.unit(unit_id), Toll(game)
    if (model := unit.model(firer)) is None:
        return
    if not is_vehicle(unit):
        wound_model(toll, unit, model, OVERHEATED)
    elif not game.successes(1, 4, "hull"):
        lose_hull_points(toll, unit, model, 1, OVERHEATED.source)
    toll.tell("squads.gun-keywords", f"{model.title}'s gun overheats: {toll.outcome}", unit)
