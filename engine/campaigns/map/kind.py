"""The map campaign, gathered."""

from collections.abc import Callable
from typing import Any

from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Amend, Entry, HandIn, Join, Result, Retire
from engine.campaigns.kind import CampaignKind
from engine.campaigns.map import (
    aftermath,
    attendance,
    camps,
    entries,
    honours,
    lists,
    marching,
    opening,
    prizes,
    teams,
    turns,
    umpire,
)
from engine.campaigns.map.questions import questions
from engine.campaigns.map.standings import bulletin
from engine.campaigns.map.state import MapTerms, War
from engine.campaigns.register import amend

Rule = Callable[[War, Any, Clerk], War]

RULES: dict[type[Entry], Rule] = {
    Join: teams.join,
    Amend: amend,
    entries.Transfer: teams.transfer,
    entries.Appoint: teams.appoint,
    entries.RaiseArmy: teams.raise_army,
    entries.Begin: opening.begin,
    entries.TakeTurnOrder: opening.take_turn_order,
    entries.PickCamps: opening.pick_camps,
    entries.Deploy: opening.deploy,
    entries.Move: marching.move,
    entries.EndMoves: marching.end_moves,
    entries.Pair: marching.pair,
    entries.Agree: attendance.agree,
    entries.StandIn: attendance.stand_in,
    entries.NoShow: attendance.no_show,
    entries.TurnUp: attendance.turn_up,
    entries.Friendly: attendance.friendly,
    HandIn: lists.hand_in,
    Result: aftermath.report,
    entries.Return: camps.return_to_camp,
    entries.Bestow: honours.bestow,
    entries.RollAgain: honours.roll_again,
    entries.TakePrize: prizes.take_prize,
    entries.EndTurn: turns.end_turn,
    Retire: umpire.retire_player,
    entries.DropOut: umpire.drop_out,
    entries.HandOver: umpire.hand_over,
    entries.Disband: umpire.disband,
    entries.Place: umpire.place,
    entries.SetCamp: umpire.set_camp,
    entries.GrantHonour: umpire.grant_honour,
    entries.GrantItem: umpire.grant_item,
    entries.TakeAway: umpire.take_away,
    entries.SetFallen: umpire.set_fallen,
}


def _and_settled(rule: Rule) -> Rule:
    return lambda war, entry, clerk: turns.settle(rule(war, entry, clerk), clerk)


MAP: CampaignKind[War] = CampaignKind(
    id="map",
    terms=MapTerms,
    begin=War,
    rules={entry: _and_settled(rule) for entry, rule in RULES.items()},
    questions=questions,
    bulletin=bulletin,
    length="turn_cap",
    trial_length=6,
)
