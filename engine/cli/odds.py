"""The `odds` commands: exact chances, from the charts and dice that the rules use."""

import json
from fractions import Fraction
from math import isfinite
from typing import Annotated, Any

from typer import Option, Typer, echo

from engine.armies.troops import HIGHEST_VALUE
from engine.cli.arguments import AsJson
from engine.core.dice import TWO_D6
from engine.errors import BadInput
from engine.rules.common.charts import (
    NO_SAVE,
    modified_save,
    to_hit_at_range,
    to_hit_in_melee,
    to_wound,
)
from engine.rules.common.magic.odds import cast_odds
from engine.rules.common.odds.chances import chance_to_pass, with_reroll
from engine.rules.common.odds.spreads import Spread
from engine.rules.common.odds.wording import Losses, Measure, percent
from engine.rules.regiments.charge_reach import roll_to_cover
from engine.rules.regiments.leadership import most_to_hold
from engine.rules.regiments.shooting_odds import chance_per_shot
from engine.rules.regiments.special.mobility import BEST_TWO_OF_THREE
from engine.rules.squads.psychic import HARNESS
from engine.rules.squads.psychic_odds import chance_of, chance_of_perils

MOST_DICE, MOST_ATTACKS = 50, 1000
WORTH_LISTING = Fraction(1, 2000)

odds = Typer(rich_markup_mode=None, help="Work out exact odds.")


def _number(flag: str, least: int, most: int | None, text: str) -> Any:
    return Option(flag, min=least, max=most, metavar="N", help=text)


def _characteristic(flag: str, name: str) -> Any:
    return _number(flag, 1, HIGHEST_VALUE, f"{name}.")


Strength = Annotated[int, _characteristic("--strength", "The attacks' Strength")]
Toughness = Annotated[int, _characteristic("--toughness", "The target's Toughness")]
Armour = Annotated[
    int | None, _number("--armour", 1, NO_SAVE, "The save before Strength modifies it: 4 is 4+.")
]
Ward = Annotated[int | None, _number("--ward", 1, NO_SAVE, "The ward save: 5 is 5+.")]
DiceThrown = Annotated[int, _number("--dice", 1, MOST_DICE, "How many dice are thrown.")]


def _tell(as_json: bool, text: str, **chances: Fraction) -> None:
    if as_json:
        echo(json.dumps({name: float(chance) for name, chance in chances.items()}))
    else:
        echo(text.format(**{name: percent(chance) for name, chance in chances.items()}))


@odds.command()
def charge(
    move: Annotated[float, Option(min=0, metavar="M", help="The unit's Movement.")],
    gap: Annotated[float, Option(min=0, metavar="G", help="Inches to the target.")],
    swiftstride: Annotated[bool, Option("--swiftstride", help="The best 2 of 3 dice.")] = False,
    as_json: AsJson = False,
) -> None:
    """The chance that a regiment's charge reaches."""
    for flag, value in (("--move", move), ("--gap", gap)):
        if not isfinite(value):
            raise BadInput(f"{flag} takes a number of inches, not '{value}'.")
    dice = BEST_TWO_OF_THREE if swiftstride else TWO_D6
    _tell(as_json, "{chance} to reach", chance=dice.chance(roll_to_cover(gap, move)))


@odds.command()
def leadership(
    ld: Annotated[int, _number("--ld", 0, HIGHEST_VALUE, "Leadership, after any modifier.")],
    reroll: Annotated[bool, Option("--reroll", help="A failure is rolled again.")] = False,
    as_json: AsJson = False,
) -> None:
    """The chance to pass a Leadership test."""
    chance = chance_to_pass(most_to_hold(ld))
    _tell(as_json, "{chance} to pass", chance=with_reroll(chance) if reroll else chance)


@odds.command()
def cast(
    dice: DiceThrown,
    need: Annotated[int, _number("--need", 1, None, "The spell's casting value.")],
    level: Annotated[int, _number("--level", 0, HIGHEST_VALUE, "The wizard's level.")],
    as_json: AsJson = False,
) -> None:
    """The chance to cast a spell, and to miscast."""
    found, text = cast_odds(dice, need, level), "{chance} to cast, {miscast} to miscast"
    _tell(as_json, text, chance=found.cast, miscast=found.miscast)


@odds.command()
def manifest(
    dice: DiceThrown,
    cost: Annotated[int, _number("--cost", 1, None, "The power's warp charge.")],
    daemonology: Annotated[bool, Option("--daemonology", help="Any double is Perils.")] = False,
    as_json: AsJson = False,
) -> None:
    """The chance to manifest a psychic power, and to suffer Perils."""
    perils = chance_of_perils(dice, "doubles" if daemonology else "sixes")
    text = "{chance} to manifest, {perils} to suffer Perils"
    _tell(as_json, text, chance=chance_of(dice, cost, HARNESS), perils=perils)


@odds.command()
def melee(
    attacks: Annotated[int, _number("--attacks", 0, MOST_ATTACKS, "How many attacks.")],
    ws: Annotated[int, _characteristic("--ws", "The attackers' Weapon Skill")],
    target_ws: Annotated[int, _characteristic("--target-ws", "The target's Weapon Skill")],
    strength: Strength,
    toughness: Toughness,
    armour: Armour = None,
    ward: Ward = None,
    as_json: AsJson = False,
) -> None:
    """Unsaved wounds in close combat, under the 8th edition's regiment rules."""
    needed = to_hit_in_melee(ws, target_ws)
    _tell_wounds(as_json, _wounds(attacks, needed, strength, toughness, armour, ward))


@odds.command()
def shoot(
    shots: Annotated[int, _number("--shots", 0, MOST_ATTACKS, "How many shots.")],
    bs: Annotated[int, _characteristic("--bs", "The shooters' Ballistic Skill")],
    strength: Strength,
    toughness: Toughness,
    modifier: Annotated[int, Option(metavar="M", help="To hit: -1 for long range.")] = 0,
    armour: Armour = None,
    ward: Ward = None,
    as_json: AsJson = False,
) -> None:
    """Unsaved wounds from shooting, under the 8th edition's regiment rules."""
    needed = to_hit_at_range(bs, modifier)
    _tell_wounds(as_json, _wounds(shots, needed, strength, toughness, armour, ward))


def _wounds(
    count: int, to_hit: int, strength: int, toughness: int, armour: int | None, ward: int | None
) -> Spread:
    saves = modified_save(armour or NO_SAVE, strength, piercing=False), ward or NO_SAVE
    return Spread.of_tries(count, chance_per_shot(to_hit, to_wound(strength, toughness), *saves))


def _tell_wounds(as_json: bool, wounds: Spread) -> None:
    if as_json:
        chances = [float(chance) for chance in wounds.chances]
        echo(json.dumps({"mean": float(wounds.mean), "distribution": chances}))
        return
    echo(Losses(wounds, Measure("unsaved wounds")).text)
    echo("Wounds  Exactly  At least")
    for count, chance in enumerate(wounds.chances):
        if chance >= WORTH_LISTING:
            echo(f"{count:>6}  {float(chance):>7.1%}  {float(wounds.at_least(count)):>8.1%}")
