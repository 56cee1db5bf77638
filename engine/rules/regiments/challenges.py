"""Challenges: offering, answering and refusing one, and what comes of it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.armies.lists import Role
from engine.core.cards import Card, Note
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Model, ModelId, SideId, Unit, in_rank_order
from engine.rules.common.phases import COMBAT
from engine.rules.regiments.duels import (
    Duel,
    Duelling,
    Duels,
    Overkill,
    Skulking,
    is_duelling,
    is_skulking,
    name_of,
    whereabouts_of,
)
from engine.rules.regiments.engagement import combat_of
from engine.rules.regiments.queries import CombatScore
from engine.rules.regiments.status import Engaged
from engine.rules.regiments.trophies import Trophy, award

challenges = Module("challenges")

RULE = "regiments.challenge"
MOST_OVERKILL = 5


def _prowess(model: Model) -> int:
    profile = model.profile
    return profile.attacks * (profile.weapon_skill + profile.strength) + model.wounds


def _able(units: Sequence[Unit], side: SideId) -> list[Model]:
    """Those who could fight a challenge, the deadliest first."""
    models = (m for unit in units if unit.side == side and unit.has(Engaged) for m in unit.models)
    able = (m for m in models if (m.is_character or m.role is Role.CHAMPION) and not is_skulking(m))
    return sorted(able, key=_prowess, reverse=True)


def _may_hide(game: Game, model: Model) -> bool:
    """Ruling: a character with no troops to hide behind cannot refuse."""
    unit, _ = whereabouts_of(game, model.id)
    return model.is_character and not (unit.is_character or unit.troop.is_steed)


def _going_on(game: Game) -> list[Duel]:
    """Those whose two models are alive, and still in one combat."""
    places = {model.id: unit for unit in game.units() for model in unit.models}
    return [
        duel
        for duel in (game.recall(Duels) or Duels()).pairs
        if all(model in places for model in duel)
        and places[duel.answerer] in combat_of(game, places[duel.challenger])
    ]


def _names(game: Game, duel: Duel) -> str:
    return " and ".join(name_of(game, whereabouts_of(game, model)[1]) for model in duel)


async def settle_challenge(game: Game, units: Sequence[Unit]) -> list[tuple[Model, Model]]:
    """Pair off a combat's duellists for this round, asking for a challenge if none is going on."""
    here = [model.id for unit in units for model in unit.models]
    fought = [duel for duel in _going_on(game) if duel.challenger in here]
    for duel in fought:
        game.record(RULE, f"The challenge between {_names(game, duel)} goes on")
    if not fought and (new := await _offer(game, units)) is not None:
        game.remember(Duels((*_going_on(game), new)))
        fought = [new]
    return [(_square_up(game, *duel), _square_up(game, *duel[::-1])) for duel in fought]


def _square_up(game: Game, model_id: ModelId, opponent: ModelId) -> Model:
    """Ruling: a ridden monster fights in its rider's challenge."""
    unit, duellist = whereabouts_of(game, model_id)
    for model in unit.models if unit.troop.is_steed else (duellist,):
        game.change_model(unit.id, model.marked(Duelling(opponent)))
    return duellist


async def _offer(game: Game, units: Sequence[Unit]) -> Duel | None:
    for side in (game.state.side, game.opponent(game.state.side)):
        ours, theirs = _able(units, side), _able(units, game.opponent(side))
        if not ours or not theirs:
            return None
        offers = [Offer("none", "No challenge")]
        offers += [Offer(model.id, f"Challenge with {name_of(game, model)}") for model in ours]
        answer = await game.choose(
            whereabouts_of(game, ours[0].id)[0].id,
            "You may issue a challenge.",
            offers,
            rule=RULE,
            hint=f"It could be answered by {' or '.join(name_of(game, m) for m in theirs)}.",
            repeats=True,
        )
        if challenger := next((model for model in ours if model.id == answer.offer), None):
            game.record(RULE, f"{name_of(game, challenger)} issues a challenge", about=side)
            return await _answer(game, side, challenger, theirs)
    return None


async def _answer(game: Game, side: SideId, challenger: Model, able: list[Model]) -> Duel | None:
    hiders = [model for model in able if _may_hide(game, model)]
    cornered = next((model for model in able if model.is_character and model not in hiders), None)
    refusal = None if cornered is None else f"{name_of(game, cornered)} has nowhere to hide."
    offers = [Offer(model.id, f"Accept with {name_of(game, model)}") for model in able]
    answer = await game.choose(
        whereabouts_of(game, able[0].id)[0].id,
        f"{name_of(game, challenger)} issues a challenge.",
        [*offers, Offer("refuse", "Refuse", refusal=refusal)],
        rule=RULE,
        hint="If you refuse, one of your characters here is sent to the rear." * bool(hiders),
    )
    if answerer := next((model for model in able if model.id == answer.offer), None):
        text = f"{name_of(game, answerer)} accepts the challenge"
        game.record(RULE, text, about=game.opponent(side))
        return Duel(challenger.id, answerer.id)
    game.record(RULE, "The challenge is refused", about=game.opponent(side))
    if hiders:
        await _shame(game, side, hiders)
    return None


async def _shame(game: Game, side: SideId, hiders: list[Model]) -> None:
    offers = [Offer(model.id, f"Send back {name_of(game, model)}") for model in hiders]
    hint = "For this round he neither fights nor lends his Leadership."
    answer = await game.ask_side(side, "Choose who goes to the rear.", offers, rule=RULE, hint=hint)
    unit, coward = whereabouts_of(game, ModelId(answer.offer))
    others = (model for model in unit.models if model is not coward)
    game.change(unit.id, models=(*others, coward.marked(Skulking())))
    game.record(RULE, f"{name_of(game, coward)} slinks to the rear", about=unit)


def close_challenge(game: Game, pairs: Sequence[tuple[Model, Model]]) -> None:
    """Once the blows are struck and the result is known."""
    game.forget(Overkill)
    for unit in game.units():
        for model in filter(is_duelling, unit.models):
            game.change_model(unit.id, model.unmarked(Duelling))
    living = [model.id for unit in game.units() for model in unit.models]
    for victor, fallen in (order for pair in pairs for order in (pair, pair[::-1])):
        if victor.role is Role.CHAMPION and fallen.is_character and fallen.id not in living:
            trophy = Trophy(game.any_unit(victor.home).side, "challenge", fallen.home)
            text = f"{name_of(game, victor)} has slain {name_of(game, fallen)} in single combat"
            award(game, trophy, text)


@challenges.adjusts(CombatScore)
def overkill(game: Game, score: CombatScore) -> CombatScore:
    dealt = (game.recall(Overkill) or Overkill()).wounds
    excess = min(sum(wounds for side, wounds in dealt if side == score.side), MOST_OVERKILL)
    return replace(score, sources={**score.sources, "overkill": excess})


@challenges.during(COMBAT, order=10)
async def return_to_the_front(game: Game) -> None:
    for unit in game.units():
        if any(map(is_skulking, unit.models)):
            game.change(
                unit.id, models=in_rank_order(tuple(m.unmarked(Skulking) for m in unit.models))
            )
    if game.recall(Duels) is not None:
        game.remember(Duels(tuple(_going_on(game))))


@challenges.adjusts(Card)
def tell_of_the_challenge(game: Game, card: Card) -> Card:
    ours = (duel for duel in _going_on(game) if any(map(card.unit.model, duel)))
    notes = (Note(f"{_names(game, duel)} are in a challenge.") for duel in ours)
    return replace(card, notes=(*card.notes, *notes))
