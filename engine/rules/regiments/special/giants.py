"""Giants, who fight as the whim takes them and are a danger to all when they fall."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.core.dice import D3, D6, TWO_D6, Dice
from engine.core.game import Game
from engine.core.marks import Ring
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import Unit
from engine.rules.regiments.blows import Speed, Strike, Strikes, holder_of
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.characters import share_hits
from engine.rules.regiments.fighters import Fighters
from engine.rules.regiments.queries import Hit
from engine.rules.regiments.status import CombatLost, Destroyed
from engine.rules.regiments.templates import blast, units_under
from engine.table.geometry import Inches
from engine.table.shapes import Shape

giants = Module("giants")

SPECIAL_ATTACKS = giants.enforces("Giant Special Attacks")
FALL_OVER = giants.enforces("Fall Over")
RULE = "regiments.giant"
FALL_RADIUS: Inches = 1.5
FALL = Hit("crush", 6)


class Whim(NamedTuple):
    verb: str
    hits: Dice
    hit: Hit
    picks_one: bool = False
    """It falls on the model that he is facing, and is not shared out."""


WHIMS = {
    1: Whim("swat absently at", D3, Hit("crush", 6)),
    2: Whim("kick mud and stones at", TWO_D6, Hit("crush", 3)),
    3: Whim("sweep a tree trunk through", D6, Hit("crush", 6)),
    4: Whim("wade into", D6 + 2, Hit("crush", 5)),
    5: Whim(
        "wring the life from", Dice(0, 1), Hit("crush", 8, D6, ignores_armour=True), picks_one=True
    ),
    6: Whim("lay about", TWO_D6, Hit("crush", 6)),
}


def _indulge(game: Game, giant: Unit, fighters: Fighters) -> int:
    if (enemy := holder_of(game, fighters.victim)) is None:
        return 0
    whim = WHIMS[game.roll(D6, "whim")]
    harm, hits = Harm(game, enemy, giant), game.roll(whim.hits, "hits")
    if whim.picks_one:
        harm.hit(fighters.victim, hits, whim.hit)
    else:
        share_hits(harm, enemy, hits, whim.hit)
    working = [f"{counted(hits, 'hit')} at Strength {whim.hit.strength}"]
    harm.report(RULE, f"{giant.does(whim.verb)} {enemy.name}: {harm.toll}", working)
    return harm.wounds


@giants.adjusts(Strikes)
def special_attack(game: Game, query: Strikes) -> Strikes:
    giant = query.unit
    if not query.fighters or not game.has_rule(giant, SPECIAL_ATTACKS):
        return query
    when = Speed.USUAL, giant.troop.profile.initiative
    strike = Strike(when, (giant.id, RULE), partial(_indulge, game, giant, query.fighters[0]))
    return replace(query, strikes=(*query.strikes, strike))


def _is_giant(game: Game, event: CombatLost | Destroyed) -> bool:
    return game.has_rule(game.any_unit(event.unit), FALL_OVER)


@giants.on(CombatLost, when=_is_giant)
async def stagger(game: Game, event: CombatLost) -> None:
    giant = game.unit(event.unit)
    if game.roll(D6, "falls on a 1") == 1:
        _fall(game, giant)
    else:
        game.record(RULE, f"{giant.name} staggers, but keeps his feet", about=giant)


@giants.on(Destroyed, when=lambda game, event: _is_giant(game, event) and not event.left_table)
async def topple(game: Game, event: Destroyed) -> None:
    _fall(game, game.any_unit(event.unit))


def _fall(game: Game, giant: Unit) -> None:
    """Ruling: he falls in a random direction, and a Giant who lives gets up again unhurt."""
    direction = game.random_direction()
    far = Shape.line(
        giant.centre, giant.centre.towards(direction, giant.block.width + giant.block.depth)
    )
    centre = giant.centre.towards(
        direction, far.shared(giant.outline).geometry.length + FALL_RADIUS
    )
    area = Shape.disc(centre, FALL_RADIUS)
    game.record(
        RULE, f"{giant.name} falls", about=giant, marks=[Ring(centre, FALL_RADIUS, "illegal", True)]
    )
    for unit in units_under(game, area):
        if unit.id != giant.id:
            blast(game, giant, unit.id, area, FALL, RULE)
