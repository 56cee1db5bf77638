"""Stones, shells and whatever else comes down on a patch of ground."""

from engine.armies.equipment import Artillery
from engine.core.dice import D6, Dice
from engine.core.game import Game
from engine.core.orders import counted
from engine.core.units import Model, Stand, Unit, UnitId
from engine.rules.common.equipment import ARMOUR_PIERCING
from engine.rules.common.templates import stands_under, throw_stone, units_beneath
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.characters import look_out_nearby, look_out_sir, share_hits
from engine.rules.regiments.queries import Hit, MayBeSeen, PartlyCovered, Stone
from engine.rules.regiments.sight import sees_spot
from engine.rules.regiments.status import ArtilleryHit
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape

HITS_INDOORS = D6
"""What any template does to a garrison."""


def units_under(game: Game, area: Shape) -> list[Unit]:
    """Ruling: a unit that cannot be seen at all is not hit by a ball or a template either."""
    return [unit for unit in units_beneath(game, area) if game.allows(MayBeSeen(unit))]


def strike_model(game: Game, harm: Harm, unit: Unit, model: Model, hit: Hit, by: Unit) -> None:
    """Hit one model, unless he is a character and somebody takes the hit for him."""
    if look_out_nearby(game, unit, 1, hit, by):
        harm.hit(look_out_sir(game, unit, model), 1, hit)


def fire_stone(
    game: Game, machine: Unit, weapon: Artillery, spot: Point, error: Inches = 0
) -> bool:
    """False is a misfire. `error` is how far beyond the spot the crew have really aimed."""
    blind_skill = None if sees_spot(game, machine, spot) else machine.troop.profile.ballistic_skill
    spot = spot.towards(machine.centre.bearing(spot), error)
    if (fall := throw_stone(game, spot, weapon.template, blind_skill)) is None:
        return False
    area = fall.area
    struck = units_under(game, area)
    rule = "regiments.mortar" if weapon.misfire == "black powder" else "regiments.stone-thrower"
    game.record(
        rule,
        f"{machine.name} fires{', and misses' * (not struck)}",
        about=machine,
        detail=fall.detail,
        marks=fall.marks(machine.centre),
    )
    piercing = ARMOUR_PIERCING in weapon.rules
    direct = Hit("artillery", weapon.strength, Dice.parse(weapon.wounds), piercing)
    glancing = Hit("artillery", weapon.blast_strength, piercing=piercing)
    stone = game.adjusted(Stone(weapon, direct, glancing))
    for unit in struck:
        blast(game, machine, unit.id, area, stone.glancing, rule, stone.direct)
    return True


def _caught(game: Game, under: list[Stand], area: Shape) -> list[Stand]:
    """Those of the models under a template that it hits. None escapes from under its centre."""
    if (needed := game.adjusted(PartlyCovered()).needed) is None:
        return under
    centre = Shape.spot(area.centre)
    partly = [s for s in under if not area.contains(s.base) and not centre.touches(s.base)]
    faces = game.throw(len(partly), f"partly covered {needed}+", lambda face: face >= needed)
    missed = [stand for stand, face in zip(partly, faces, strict=True) if face < needed]
    return [stand for stand in under if stand not in missed]


def shake_the_building(game: Game, by: Unit, garrison: Unit, hit: Hit, first: Hit) -> None:
    """Ruling: only the `first` of the hits is as bad as a template's centre, or as the ball."""
    harm, hits = Harm(game, garrison, by), game.roll(HITS_INDOORS, "hits")
    if first != hit:
        share_hits(harm, garrison, 1, first)
    if game.any_unit(garrison.id).troopers:
        share_hits(harm, game.any_unit(garrison.id), hits - (first != hit), hit)
    text = f"{garrison.does('take')} {counted(hits, 'hit')} indoors: {harm.toll}"
    harm.report("regiments.building-fire", text)


def blast(
    game: Game,
    by: Unit,
    unit_id: UnitId,
    area: Shape,
    hit: Hit,
    rule: str,
    direct: Hit | None = None,
) -> None:
    """Hit each of a unit's models that a template touches. `direct` is for the centre."""
    unit = game.any_unit(unit_id)
    worst = direct if direct is not None and unit.hull.holds(area.centre) else hit
    game.announce(ArtilleryHit(unit.id, by.id, worst.strength, str(worst.wounds or 1)))
    if not (under := stands_under(unit, area)):
        return
    if unit.is_indoors:
        shake_the_building(game, by, unit, hit, worst)
        return
    if not (under := _caught(game, under, area)):
        game.record(rule, f"{unit.does('escape')} the edge of the blast", about=unit)
        return
    harm, others = Harm(game, unit, by), [stand.model for stand in under]
    if direct is not None and (middle := stands_under(unit, Shape.spot(area.centre))):
        for stand in middle if unit.is_ridden else middle[:1]:
            others.remove(stand.model)
            strike_model(game, harm, unit, stand.model, direct, by)
    for character in (model for model in others if model.is_character):
        strike_model(game, harm, unit, character, hit, by)
    harm.hit(None, sum(not model.is_character for model in others), hit)
    harm.report(rule, f"{unit.does('take')} {counted(len(under), 'hit')}: {harm.toll}")
