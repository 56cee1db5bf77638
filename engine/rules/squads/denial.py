"""Denying an enemy's psychic power."""

from dataclasses import dataclass

from engine.core.asks import Spend
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.orders import counted
from engine.core.units import Model, SideId, Unit
from engine.rules.common.odds.wording import percent
from engine.rules.squads.perils import dice_left, spend
from engine.rules.squads.powers import POWERS, Manifested, mastery, psykers_in, within_range
from engine.rules.squads.psychic_odds import chance_of, enough_dice
from engine.rules.squads.queries import DenyBonus
from engine.rules.squads.traits import has

ADAMANTIUM_WILL = "Adamantium Will"
DENY = 6


@dataclass(frozen=True)
class Denial(Spend):
    """The dice against a power, of which the least that may be spent must show a score."""

    score: int


async def _dice_to_deny(game: Game, side: SideId, power: str, needed: int, score: int) -> int:
    """Nobody is asked to save dice for later when the caster has none left."""
    if (most := dice_left(game, side)) < needed:
        return 0
    if not dice_left(game, game.opponent(side)):
        return most
    best = enough_dice(needed, most, score)
    ask = Denial(
        needed, most, best, lambda n: f"{percent(chance_of(n, needed, score))} to deny it", score
    )
    offers = [Offer("deny", "Deny", ask), Offer("allow", "Let it pass")]
    prompt = f"Deny {power}? {counted(needed, 'die', 'dice')} must show {score}"
    prompt += "." if score == DENY else " or more."
    answer = await game.ask_side(side, prompt, offers, rule="squads.deny", repeats=True)
    return answer.value if isinstance(answer.value, int) else 0


async def is_denied(
    game: Game, unit: Unit, psyker: Model, attempt: Manifested, harnessed: int
) -> bool:
    """Ruling: against a power that strikes several units, the best placed of them denies."""
    side, power = game.opponent(unit.side), POWERS[attempt.power]
    targets = [enemy for enemy in game.enemies(unit) if enemy.id == attempt.target]
    if power.kind == "nova":
        targets = within_range(game, unit, psyker, power)
    bonus = max((_deny_bonus(game, target, psyker) for target in targets), default=0)
    score = max(DENY - bonus, 2)
    if not (dice := await _dice_to_deny(game, side, power.name, harnessed, score)):
        return False
    spend(game, side, dice)
    successes = game.successes(dice, score, "deny")
    outcome = "deny" if successes >= harnessed else "fail to deny"
    detail = f"{counted(successes, 'success', 'successes')}, {harnessed} needed"
    text = f"The {game.side_name(side)} {outcome} {power.name}"
    game.record("squads.deny", text, about=side, detail=detail)
    return successes >= harnessed


def _deny_bonus(game: Game, target: Unit, caster: Model) -> int:
    levels = [mastery(game, model) for model in psykers_in(game, target)]
    is_greater = any(level > mastery(game, caster) for level in levels)
    bonus = bool(levels) + is_greater + has(game, target, ADAMANTIUM_WILL)
    return game.adjusted(DenyBonus(target, bonus)).bonus
