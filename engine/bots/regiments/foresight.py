"""Where the general looks ahead under the regiment rules, and how it judges a battle."""

from engine.bots.foresight import Foresight, Study
from engine.bots.regiments.fights import chance_to_fail
from engine.bots.regiments.survey import Piece, Survey
from engine.core.advice import prospects_of
from engine.core.game import Game
from engine.core.units import SideId
from engine.rules.common.phases import MAGIC, MOVES
from engine.rules.regiments.engagement import contacts

SHAKEN = 0.3
"""The share of its worth that a fleeing unit has lost, even if it rallies."""
VICTORY = 400

# What each counts for, beside points already lost. They are fitted to tacticians' final scores.
FLIGHT = 0.7
FIGHT = 0.8
NEXT_CHARGE = 0.4
LATER_CHARGE = 0.12


def _fugitive_loss(survey: Survey, piece: Piece) -> float:
    if survey.rounds_left <= 1:
        return 0.0
    return piece.worth * (SHAKEN + (1 - SHAKEN) * chance_to_fail(piece.fighter.leadership))


def _best_charge(survey: Survey, piece: Piece) -> float:
    gains = (
        piece.chance_to_reach(gap) * survey.gain(piece, enemy, enemy.box.side_towards(piece.box))
        for gap, enemy in piece.enemies[:3]
        if gap < piece.reach and piece.box.faces(enemy.box) and enemy.may_be_charged
    )
    return max((0.0, *gains))


def _fight_in_hand(survey: Survey, piece: Piece) -> float:
    """What its enemies stand to gain. Each combat is counted once, at whoever is most beset."""
    beset = len(contacts(piece.unit)), piece.unit.id
    if any(
        (len(contacts(survey.pieces[c.enemy].unit)), c.enemy) > beset for c in contacts(piece.unit)
    ):
        return 0.0
    return survey.fight((), piece)


def how_it_stands(game: Game, side: SideId) -> float:
    """At the end of a player's turn: what is left, and what is about to be lost."""
    points, survey = prospects_of(game, side), Survey(game, side)
    if (verdict := game.state.verdict) is not None:
        return points + VICTORY * {None: 0, side: 1}.get(verdict.winner, -1)
    for piece in survey.pieces.values():
        if piece.is_fleeing:
            outlook = -FLIGHT * _fugitive_loss(survey, piece)
        elif survey.rounds_left <= 1:
            outlook = 0.0
        elif piece.is_engaged:
            outlook = -FIGHT * _fight_in_hand(survey, piece)
        elif piece.unit.side != game.state.side:
            outlook = NEXT_CHARGE * _best_charge(survey, piece)
        else:
            outlook = LATER_CHARGE * _best_charge(survey, piece) * (survey.rounds_left > 2)
        points += outlook if piece.unit.side == side else -outlook
    return points


_THIS_TURN = ((MOVES.id, MAGIC.id),)
"""It leaves out the phases that cost most and bear least on a fight."""
REGIMENT_FORESIGHT = Foresight(
    {
        "regiments.declare-charge": Study(_THIS_TURN, 1000),
        "regiments.charge-reactions": Study(_THIS_TURN, 700),
        "regiments.challenge": Study(_THIS_TURN, 300),
        "regiments.pursuit": Study(_THIS_TURN, 250),
        "regiments.overrun": Study(_THIS_TURN, 200),
        "regiments.flee-reaction": Study(_THIS_TURN, 400),
    },
    usual_size=100,
    doubt=25,
    judge=how_it_stands,
)
