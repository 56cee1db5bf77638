from random import Random

import pygame
import pytest

from engine.armies.limits import BASE_ARMY
from engine.errors import BadInput
from engine.storage.armies import load_army, read_army_file
from engine.storage.army_draft import blank_army
from engine.storage.army_limits import Terms
from engine.storage.army_writing import write_army_file
from engine.ui.screens.armies.builder import BuilderScreen
from tests.ui.army_hand import ArmyHand


@pytest.fixture
def hand(monkeypatch):
    return ArmyHand(monkeypatch)


def test_an_army_is_built_by_mouse_saved_and_legal(hand, home):
    hand.build("Regiments")
    hand.fill("Army name", "<b>Hans</b> =1+1")
    hand.fill("Points limit", "1,000")
    hand.add("wizard")
    assert "Core choices cost 0 points; the least is 250." in hand.text
    hand.clicks("2", "Lore of Warding", "Add an item…")
    hand.add("scroll of uns")
    for troop in ("halberdiers", "spearmen", "handgunners"):
        hand.add(troop)
    hand.click("10 Halberdiers")
    hand.fill("Models", "20")
    hand.clicks("Shield +1", "Standard +10", "Frontage: more")
    hand.click("Battle Wizard", nth=-1)
    hand.clicks("No unit…", "Halberdiers")
    assert "It breaks no limit." in hand.text and "415 of 1,000 points" in hand.text
    hand.assert_fits()
    hand.clicks("Save", "Close")
    assert hand.screen == "ShelfScreen" and "Yours · regiments · b-hans-b-1-1" in hand.text
    wizard, halberdiers, *_ = (army := load_army("b-hans-b-1-1")).units
    assert (army.name, army.points, army.limit) == ("<b>Hans</b> =1+1", 415, 1000)
    assert (wizard.troop.wizard.level, wizard.joins, halberdiers.files) == (2, "Halberdiers", 6)


def test_the_keys_alone_add_size_order_copy_remove_and_undo(hand):
    hand.build("Skirmish")
    hand.add("gors")
    hand.key(pygame.K_RIGHT)
    hand.add("wargor")
    hand.ctrl(pygame.K_UP)
    hand.key(pygame.K_DOWN)
    hand.ctrl(pygame.K_d)
    hand.key(pygame.K_LEFT)
    listed = [("Wargor", 1), ("Gors", 6), ("Gors (2)", 5)]
    assert hand.units == listed
    hand.key(pygame.K_DELETE)
    assert hand.units == listed[:2]
    hand.ctrl(pygame.K_z)
    assert hand.units == listed
    hand.tab_to("Champion +10")
    hand.key(pygame.K_SPACE)
    assert hand.army.units[2].command == ("champion",)


def test_a_character_stays_with_his_unit_through_renaming_and_reordering(hand):
    hand.build("Regiments")
    for troop in ("spearmen", "spearmen", "captain"):
        hand.add(troop)
    hand.clicks("No unit…", "Spearmen (2)", "10 Spearmen (2)", "Models: more", "Move up")
    assert hand.army.units[2].joins == "Spearmen" and hand.units[0] == ("Spearmen", 11)
    hand.fill("Unit name", "Pikes")
    assert hand.army.units[2].joins == "Pikes"
    hand.click("Remove")
    assert hand.army.units[1].joins is None


def test_a_click_straight_after_typing_keeps_both(hand):
    hand.build("Regiments")
    hand.add("spearmen")
    hand.click("Models")
    hand.type("30")
    hand.click("Models: more")
    assert hand.units == [("Spearmen", 31)]
    hand.fill("Models", "lots")
    assert "Models must be a whole number from 1 to 200, not 'lots'." in hand.text


def test_stated_points_follow_what_is_added(hand):
    hand.build("Regiments")
    hand.add("spearmen")
    hand.fill("Unit points", "72,5")
    hand.clicks("Models: more", "Musician +10")
    assert hand.army.points == 87.5


def test_a_troop_of_ones_own_is_defined_and_added(hand):
    hand.build("Regiments")
    hand.click("Define a troop of your own…")
    hand.click("Troop name")
    for text in ("Bog Riders", "7", "4"):
        hand.type(text)
        hand.key(pygame.K_TAB)
    hand.fill("Points a model", "14")
    hand.fill("Part 1", "Pony 7 2 - 3 3 1 2 1 5")
    hand.fill("Type a rule", "impact hits(D3)")
    hand.fill("Type a rule", "Smells")
    hand.clicks("Cavalry", "4+", "A melee weapon…", "Bonus: more", "Done")
    assert "Smells · not enforced" in hand.text
    hand.assert_fits()
    hand.click("Done")
    (riders,) = hand.army.units
    troop = riders.troop
    assert (troop.name, troop.profile[:3], troop.base_mm) == ("Bog Riders", (7, 4, 3), (25, 50))
    assert (troop.rules, troop.melee.strength_bonus) == (("Impact Hits (D3)", "Smells"), 1)
    assert (riders.points, troop.is_stand_in, troop.parts[0].is_mount) == (70, False, True)


def test_a_squad_gets_members_and_weapons_under_the_garrisons_limits(hand):
    hand.build("Squads")
    hand.add("guardsman")
    hand.clicks("Set one apart", "Flamer +5", "Add models…")
    hand.add("sergeant")
    assert [t.name for t in hand.army.units[0].troops] == ["Sergeant"] + ["Guardsman"] * 5
    assert "1x Flamer" in hand.text
    hand.assert_fits()
    hand.add("bloodletter")
    assert "Bloodletter is a Daemon, which the garrison may not have." in hand.text
    hand.click("In the pool")
    assert "It breaks no limit." in hand.text and len(hand.army.pool) == 1


def test_unsaved_work_is_never_lost_without_a_question(hand, home):
    hand.build("Regiments")
    hand.add("zombies")
    hand.key(pygame.K_ESCAPE)
    hand.key(pygame.K_TAB)
    hand.key(pygame.K_SPACE)
    assert hand.screen == "BuilderScreen"
    hand.send((pygame.QUIT, {}))
    assert hand.app.is_running and "has changes that are not saved" in hand.text
    hand.click("Save")
    assert not hand.app.is_running
    assert read_army_file(home / "armies" / "new-army.toml").unit[0].troop == "Zombies"


def test_a_caller_gives_its_own_limits_and_may_refuse_the_army(hand):
    def refuse(file):
        raise BadInput(f"{file.name} is too late.")

    terms = [Terms("Round 1", (BASE_ARMY,))]
    hand.app.open(BuilderScreen(hand.app, blank_army("regiments"), terms, refuse))
    hand.send()
    hand.add("zombies")
    assert all(t in hand.text for t in ("For Round 1", "of 1,500", "Core units: 1, and the least"))
    hand.ctrl(pygame.K_s)
    assert "New army is too late." in hand.text
    hand.click("Close")
    assert "Not saved" in hand.text


TYPED = ("", "0", "3", "12", "250", "-1", "2,5", "<b>Hans</b>", "Ward (x)", "Horse " + "5 " * 9)
LEAVES = {"Close", "Export…", "Save"}


def fiddle(hand, seed, steps):
    """Work the builder at random. It never fails, always fits, and its file can be read again."""
    random, builder = Random(seed), hand.app.screen
    for _ in range(steps):
        on_top = hand.app.screen
        controls = hand.app.canvas.controls
        controls = [
            c for c in controls if c.action and (on_top is not builder or c.label not in LEAVES)
        ]
        if on_top is builder and builder.draft.lines and random.random() < 0.8:
            controls = [c for c in controls if c.rect.left > hand.app.canvas.rect.width * 0.3]
        control = random.choice(controls)
        hand.click(
            control.label,
            [c for c in hand.app.canvas.controls if c.label == control.label].index(control),
        )
        if hand.app.screen is on_top and hasattr(on_top, "focus") and on_top.focus.is_typing:
            hand.add(random.choice(TYPED))
            if hand.screen == "Dialog":
                hand.key(pygame.K_ESCAPE)
                hand.key(pygame.K_ESCAPE)
        hand.send((pygame.WINDOWLEAVE, {}))
        hand.assert_fits()
    file = builder.draft.file
    assert builder.draft.army is None or read_army_file(write_army_file(file)) == file


@pytest.mark.parametrize("rules", ["Regiments", "Squads"])
def test_no_clicking_or_typing_breaks_the_builder(hand, rules):
    hand.build(rules)
    fiddle(hand, seed=1, steps=25)
