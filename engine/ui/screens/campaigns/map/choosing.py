"""Short lists to pick from, each row of which makes an entry."""

from collections.abc import Iterable
from functools import partial

from engine.campaigns.entries import Entry
from engine.campaigns.map import entries
from engine.campaigns.map.mustering import RULE_SET
from engine.campaigns.map.state import Banner, Meeting, War
from engine.storage.scenarios import list_scenarios
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.map.forms import VisitorForm
from engine.ui.screens.campaigns.map.words import about_army
from engine.ui.screens.forms import PickScreen
from engine.ui.widgets.rows import Row


def _rows(desk: Desk[War], choices: Iterable[tuple[str, Entry, str]]) -> list[Row]:
    return [Row(name, partial(desk.enter, entry), detail) for name, entry, detail in choices]


def _pick(desk: Desk[War], title: str, choices: Iterable[tuple[str, Entry, str]]) -> None:
    desk.shell.open(PickScreen(desk.shell, title, _rows(desk, choices)))


def _mates(war: War, player: str) -> list[str]:
    return [mate for mate in war.members(war.teams[player]) if mate != player]


def choose_second_army(desk: Desk[War], player: str) -> None:
    war = desk.state
    own, foe = war.players[player], war.teams[player].enemy
    peoples = (
        people
        for people in sorted(war.terms.peoples, key=lambda people: people != own.people)
        if war.terms.sworn_to(people) is not foe and (people.book or not own.is_computer)
    )
    choices = (
        (p.name, entries.RaiseArmy(player=player, people=p.name), "" if p.book else "Real tables")
        for p in peoples
    )
    _pick(desk, "Another army", choices)


def choose_stand_in(desk: Desk[War], meeting: Meeting) -> None:
    war = desk.state
    choices = (
        (f"{mate} for {army}", entries.StandIn(army=army, player=mate), war.teams[mate].value)
        for army in meeting.armies
        for mate in _mates(war, war.banners[army].player)
    )
    _pick(desk, "Who stands in?", choices)


def choose_no_show(desk: Desk[War], meeting: Meeting) -> None:
    free = "The other player may play a friendly"
    choices = [(a, entries.NoShow(battle=meeting.id, absent=(a,)), free) for a in meeting.armies]
    both = "Neither came", entries.NoShow(battle=meeting.id), "Both armies stay where they are"
    _pick(desk, "Who did not come?", [*choices, both])


def choose_scenario(desk: Desk[War], meeting: Meeting) -> None:
    playing = meeting.scenario or desk.state.terms.battle.scenario
    choices = (
        (folder.scenario.title, entries.Agree(battle=meeting.id, scenario=folder.scenario.id), "")
        for folder in list_scenarios()
        if folder.scenario.rules == RULE_SET and folder.scenario.id != playing
    )
    _pick(desk, "Both players agree on", choices)


def choose_friendly(desk: Desk[War], banner: Banner) -> None:
    war, shell = desk.state, desk.shell
    choices = (
        (
            other.name,
            entries.Friendly(army=banner.name, opponent=other.name),
            about_army(war, other),
        )
        for other in war.banners.values()
        if other.player != banner.player
    )
    visitor = Row("A visitor…", lambda: shell.open(VisitorForm(desk, banner)), "Anyone at all")
    shell.open(PickScreen(shell, "A friendly against", [*_rows(desk, choices), visitor]))


def choose_heir(desk: Desk[War], player: str) -> None:
    choices = (
        (mate, entries.DropOut(player=player, heir=mate), f"Takes over, and {player} retires")
        for mate in _mates(desk.state, player)
    )
    _pick(desk, "Who takes over?", choices)


def choose_commander(desk: Desk[War], banner: Banner) -> None:
    mates = _mates(desk.state, banner.player)
    choices = ((mate, entries.HandOver(army=banner.name, player=mate), "") for mate in mates)
    _pick(desk, "Hand the army to", choices)


def choose_what_to_take(desk: Desk[War], banner: Banner) -> None:
    held = [(honour.bearer, honour.boon.effect) for honour in banner.honours]
    held += [(prize.item, f"Borne by {prize.bearer}") for prize in banner.prizes]
    choices = ((name, entries.TakeAway(army=banner.name, name=name), about) for name, about in held)
    _pick(desk, "Take away", choices)
