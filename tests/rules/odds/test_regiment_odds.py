from dataclasses import replace

import pytest
from icepool import d6

from engine.core.modules import Module
from engine.core.turns import start_afresh
from engine.rules.regiments.queries import Blow, Defence, Shot
from engine.rules.regiments.seventh.edition import SEVENTH_EDITION
from engine.rules.regiments.status import Casualties
from engine.table.geometry import Point
from tests.field import PAUSE, Field
from tests.rules.odds.reckoning import (
    assert_chances,
    assert_losses,
    chances_in,
    odds_of,
    outlook,
    played,
    preview,
)

pytestmark = pytest.mark.usefixtures("fewer_rehearsals")

weather = Module("weather")


@weather.adjusts(Shot)
def drizzle(game, shot):
    return replace(shot, penalties=(*shot.penalties, ("drizzle", 1)), poisoned=True)


@weather.adjusts(Defence)
def charm(game, defence):
    return replace(defence, ward=5) if defence.unit.side == "north" else defence


@weather.adjusts(Blow)
def mud(game, blow):
    return replace(blow, modifier=-2) if blow.unit.side == "south" else blow


def firing_line(shooter="Handgunners", foe="Chaos Warriors", modules=(), models=10, **pick):
    field = Field(modules=modules)
    pick = pick or {"models": 10, "files": 10}
    guns = field.add("south", shooter, at=(30, 10), **pick)
    foes = field.add("north", foe, at=(30, 20), models=models)
    field.add("north", "Chaos Marauders", at=(60, 45), models=5)
    field.begin("shooting")
    return field, guns, foes


def wounds_lost(field, unit, matches):
    """From the shot itself, whatever panic comes of it."""
    entries = ([entry.fields for entry in match.log] for match in matches)
    return [
        sum(f["wounds"] for f in each if f.get("unit") == unit and "slain" in f) for each in entries
    ]


def test_a_volley_agrees_with_icepool():
    field, guns, foes = firing_line()
    slain = 10 @ ((d6 >= 4) & (d6 >= 4) & (d6 < 6)).if_else(1, 0)
    odds = odds_of(field, "shoot", guns, foes)
    assert odds.spread.chances == chances_in(slain, 10)
    assert odds.text == "2.1 slain on average · usually 0 to 4"


def test_a_scenarios_modifiers_are_counted_and_nobody_dies_twice():
    field, guns, foes = firing_line(modules=[weather], models=5)
    wounds = d6.map({6: 1, 5: (d6 >= 4).if_else(1, 0), 4: 0, 3: 0, 2: 0, 1: 0})
    slain = (10 @ (wounds * (d6 < 6) * (d6 < 5))).clip(None, 5)
    odds = odds_of(field, "shoot", guns, foes)
    assert odds.spread.chances == chances_in(slain, 5)
    assert_losses(odds, wounds_lost(field, foes, played(field, 200, "shoot", guns, foes)))


@pytest.mark.parametrize(("modules", "mean"), [((), 10 / 2 / 6), (SEVENTH_EDITION, 0)])
def test_the_edition_decides_what_can_be_wounded(modules, mean):
    tough = Module("tough")
    tough.adjusts(Defence)(lambda game, defence: replace(defence, toughness=8))
    field, guns, foes = firing_line(foe="Chaos Marauders", modules=[tough, *modules])
    assert odds_of(field, "shoot", guns, foes).spread.mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("machine", "key"),
    [
        ("Great Cannon", "fire"),
        ("Great Cannon", "grapeshot"),
        ("Eagle Claw Bolt Thrower", "bolt"),
        ("Eagle Claw Bolt Thrower", "volley"),
    ],
)
def test_war_machines_agree_with_real_shots(machine, key):
    field, gun, foes = firing_line(machine, models=20, modules=[weather], name="Gun")
    odds = odds_of(field, key, gun, foes)
    assert odds.text.startswith("About") == (key != "volley")
    assert odds.spread.mean > 0.2
    assert_losses(odds, wounds_lost(field, foes, played(field, 100, key, gun, foes)))


def test_a_shot_aimed_by_hand_counts_whoever_is_in_its_way():
    field, gun, _ = firing_line("Great Cannon", models=20, name="Gun")
    assert odds_of(field, "aim", gun, Point(30, 15)).spread.mean > 1
    assert odds_of(field, "aim", gun, Point(10, 15)).spread.mean == 0


def test_sampling_neither_reads_nor_moves_the_games_dice():
    field, gun, foes = firing_line("Great Cannon", name="Gun")
    state, log, odds = field.match.state, field.texts(), odds_of(field, "fire", gun, foes)
    assert (field.match.state, field.texts()) == (state, log)
    field.match.force_dice([6] * 20)
    assert odds_of(field, "fire", gun, foes) == odds


def test_a_rehearsal_stops_where_a_scenario_would_begin_a_new_round():
    rounds = Module("rounds")

    @rounds.on(Casualties, when=lambda game, event: event.slain > 0)
    async def clear_the_table(game, event):
        game.muster(event.unit)
        start_afresh(game)

    plain, ending = (firing_line("Great Cannon", modules=m, name="Gun") for m in ([], [rounds]))
    assert odds_of(ending[0], "fire", *ending[1:]) == odds_of(plain[0], "fire", *plain[1:])


def face_off(modules=()):
    field = Field(modules=modules)
    ours = field.add("south", "Chaos Warriors", models=6, files=6, at=(30, 10))
    theirs = field.add("north", "Halberdiers", models=10, files=5, at=(30, 15))
    field.begin("charges", *["chargers"] * (modules is SEVENTH_EDITION), "combat")
    return field, ours, theirs


@pytest.mark.parametrize("modules", [[weather], SEVENTH_EDITION], ids=["mud", "seventh"])
def test_the_chance_to_win_and_to_break_agrees_with_real_charges(modules):
    field, ours, theirs = face_off(modules)

    def outcome(match):
        told = " ".join(entry.text for entry in match.log)
        return "South wins the combat" in told, "Halberdiers break" in told

    def is_over(match):
        return match.decision.rule == PAUSE

    odds = odds_of(field, "charge", ours, theirs)
    assert odds.text.startswith("First round: wins about ")
    assert_chances(odds, map(outcome, played(field, 50, "charge", ours, theirs, until=is_over)))


def test_a_unit_in_combat_or_about_to_charge_has_an_outlook():
    field = Field()
    knights = field.add("south", "Chaos Knights", models=5, at=(30, 10))
    foes = field.add("north", "Halberdiers", models=5, at=(30, 15))
    field.begin("charges")
    assert outlook(field, knights) is None
    expected = odds_of(field, "charge", knights, foes)
    assert preview(field, "charge", knights, foes).text == "Charge cannot fail · front"
    field.order("charge", knights, foes)
    assert outlook(field, knights) == expected
    while not field.is_paused:
        field.go_on()
    assert outlook(field, foes).text == "Next round: wins about 0% · breaks the enemy about 0%"
    assert min(outlook(field, knights).chances) > 0.9


def test_a_friend_who_has_declared_on_the_target_joins_the_fight():
    field = Field()
    levy = field.add("south", "Halberdiers", models=5, at=(30, 10))
    knights = field.add("south", "Chaos Knights", models=5, at=(30, 24), facing=270)
    foes = field.add("north", "Chaos Warriors", models=5, at=(30, 16))
    field.begin("charges")
    assert odds_of(field, "charge", levy, foes).chances[0] < 0.4
    field.order("charge", knights, foes)
    while field.offer("charge", levy) is None:
        field.go_on()
    assert odds_of(field, "charge", levy, foes).chances[0] > 0.6
