"""Choices in and after a combat: challenges, whom to strike, and whether to give chase."""

from collections.abc import Sequence

from engine.armies.lists import Role
from engine.bots.regiments.blows import wounds_by
from engine.bots.regiments.objectives import posts_of, would_rather_shoot
from engine.bots.regiments.survey import Survey
from engine.core.advice import Advice
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Model, Unit
from engine.rules.regiments.engagement import combat_of, foes
from engine.table.geometry import Inches

combats = Module("combat_tactics")

CHAMPION_POINTS = 15
OVERRUN: Inches = 8


def _points_per_wound(model: Model) -> float:
    points = model.troop.points + CHAMPION_POINTS * (model.role is Role.CHAMPION)
    return points / max(model.wounds, 1)


def _harm(game: Game, striker: Model, victim: Model) -> float:
    """In points, from one round."""
    wounds = wounds_by(game.rules, striker.troop, victim.troop, False)[0]
    return min(wounds, victim.wounds) * _points_per_wound(victim)


def _edge(game: Game, model: Model, rivals: Sequence[Model]) -> float:
    """What a duel gains against the worst of those whom it may be fought with."""
    return min(_harm(game, model, rival) - _harm(game, rival, model) for rival in rivals)


def _duellists(units: Sequence[Unit]) -> list[Model]:
    return [m for unit in units for m in unit.models if m.is_character or m.role is Role.CHAMPION]


@combats.advises("regiments.challenge")
def duel_when_the_better_man(game: Game, decision: Decision) -> Advice:
    """A champion is cheap enough to take up a challenge that a hero would lose."""
    offered = [offer.key for offer in decision.menu()]
    named = [(u, m) for u in game.units() for m in _duellists([u]) if m.id in offered]
    if not named:
        return
    unit, models = named[0][0], [model for _, model in named]
    if unit.side != decision.side:
        yield Answer(max(models, key=lambda m: (m.profile.leadership, m.troop.points)).id)
        return
    rivals = _duellists([other for other in combat_of(game, unit) if other.side != unit.side])
    edges = {model.id: _edge(game, model, rivals) for model in models} if rivals else {}
    ranked = sorted(edges, key=lambda model: -edges[model])
    bar = 0 if "none" in offered else -2 * CHAMPION_POINTS
    yield from (Answer(model) for model in ranked if edges[model] > bar)
    yield from (Answer("none"), Answer("refuse"), *map(Answer, ranked))


@combats.advises("regiments.who-fights")
def strike_where_it_costs_most(game: Game, decision: Decision) -> Advice:
    if decision.subject is None:
        return
    unit = game.unit(decision.subject)
    striker, enemies = unit.models[-1], foes(game, unit)
    victims = {str(model.home): model for enemy in enemies for model in enemy.characters}
    victims["troops"] = enemies[0].models[-1]
    yield from map(Answer, sorted(victims, key=lambda key: -_harm(game, striker, victims[key])))


@combats.advises("regiments.pursuit")
def pursue_unless_posted(game: Game, decision: Decision) -> Advice:
    if decision.subject is None:
        return
    survey = Survey(game, decision.side)
    piece = survey.piece(decision.subject)
    broken = [survey.piece(enemy.id) for enemy in foes(game, piece.unit)]
    richest = sorted(broken, key=lambda enemy: -enemy.worth)
    if decision.subject in posts_of(survey) and richest[0].worth < piece.worth / 2:
        yield Answer("hold")
    yield from (*(Answer(enemy.unit.id) for enemy in richest), Answer("hold"))


@combats.advises("regiments.overrun")
def overrun_into_a_good_fight(game: Game, decision: Decision) -> Advice:
    if decision.subject is None:
        return
    survey = Survey(game, decision.side)
    piece = survey.piece(decision.subject)
    ahead = piece.box.reaching(OVERRUN)
    met = next((enemy for _, enemy in piece.enemies if not ahead.gap(enemy.box)), None)
    pays = met is not None and survey.gain(piece, met, met.box.side_towards(piece.box)) > 0
    yield from map(Answer, ("yes", "no") if pays else ("no", "yes"))


@combats.advises("regiments.building-assault")
def only_shooters_move_in(game: Game, decision: Decision) -> Advice:
    if decision.subject is not None:
        survey = Survey(game, decision.side)
        stays = would_rather_shoot(survey, survey.piece(decision.subject))
        yield from map(Answer, ("yes", "no") if stays else ("no", "yes"))
