from dataclasses import replace

import pygame
import pytest

from engine.core.asks import Spend
from engine.core.match import Match
from engine.core.units import Whereabouts
from engine.reports.pieces import piece_of
from engine.rules.squads.arrivals import deep_strike
from engine.table.geometry import Point
from engine.ui.board.playback import Playback
from tests.ui.driver import Driver
from tests.ui.siege import SQUAD, open_at, spots

COMMAND = "defender/company-command"


@pytest.fixture
def moving():
    return open_at("squads.move")


def foremost(unit):
    return max(unit.models, key=lambda model: model.at.y)


def test_the_ghost_stands_where_each_model_will_end(moving):
    before = moving.unit(SQUAD)
    moving.press(foremost(before).at)
    moving.hover(foremost(before).at.towards(90, 11))
    ghost = moving.overlay.ghost.piece
    moving.match.force_dice([6, 6])
    moving.release()
    after = moving.unit(SQUAD)
    assert 5 < before.centre.distance(after.centre) < 6.5
    assert all(
        m.at.distance(at) < 0.01 for m, (at, _) in zip(after.models, ghost.bases, strict=True)
    )


@pytest.mark.parametrize(
    "held", [(pygame.K_LALT, pygame.KMOD_LALT), (pygame.K_LCTRL, pygame.KMOD_LCTRL)]
)
def test_alt_or_ctrl_drags_one_model(moving, held):
    before, man = spots(moving.unit(SQUAD)), foremost(moving.unit(SQUAD))
    moving.match.force_dice([6, 6])
    with moving.holding(*held):
        moving.press(man.at)
        moving.hover(man.at.towards(90, 1.5))
        assert moving.overlay.ghost.piece.models == (man.id,)
        moving.release()
    after = spots(moving.unit(SQUAD))
    assert [model for model in after if after[model] != before[model]] == [man.id]


def test_pointing_at_a_model_tells_its_name_kind_and_wounds(moving):
    captain = moving.unit(COMMAND).troopers[0]
    moving.hover(captain.at)
    assert moving.captions == [f"{captain.name} · {captain.troop.name} · 3 of 3 wounds"]


def test_no_label_covers_a_model(moving):
    view, units = moving.app.screen.view, moving.match.game.units()
    centres = [view.camera.to_screen(model.at) for unit in units for model in unit.models]
    assert len(view.board.names) > len(units) / 3
    assert not any(area.collidepoint(c) for area in view.board.names.values() for c in centres)


def test_in_playback_each_model_goes_its_own_way_and_only_the_slain_fade(moving):
    game, before = moving.match.game, moving.match.state
    slain, runner, *rest = game.unit(SQUAD).models
    game.change(SQUAD, models=(replace(runner, at=runner.at.towards(90, 4)), *rest))
    game.record("test", "One runs and one falls")
    playback, scenes = Playback(game, before, game.moments), []
    while not playback.finished:
        scenes.append(playback.scene)
        playback.advance(0.05)
    pieces = [scene.piece(SQUAD) for scene in scenes]
    places = [dict(zip(p.models, (base.centre for base in p.bases), strict=True)) for p in pieces]
    assert any(1 < runner.at.distance(place[runner.id]) < 3 for place in places)
    assert all(place[man.id].distance(man.at) < 0.01 for place in places for man in rest)
    assert {piece.models for scene in scenes for piece in scene.fading} == {(slain.id,)}


def test_a_long_card_and_every_order_fit_and_a_squad_may_shoot_or_run():
    driver = open_at("squads.who-shoots")
    driver.click(driver.unit(COMMAND).models[0].at)
    orders = {offer.label for offer in driver.match.decision.offers if offer.unit == COMMAND}
    assert len(orders) > 8 and orders <= {c.label for c in driver.app.canvas.controls}
    driver.assert_fits()
    man = foremost(driver.unit(SQUAD))
    driver.click(man.at)
    assert driver.selected == {SQUAD} and driver.overlay.targets
    driver.drag(man.at, man.at.towards(90, 3))
    assert "squads.run" in [entry.rule for entry in driver.match.log]


def test_dice_are_spent_by_a_click_or_a_digit_and_tell_their_chance():
    driver = open_at("squads.manifest")
    power = next(a for o in driver.match.decision.offers if o.unit and (a := o.suggest()))
    driver.app.screen.flow.give(power)
    driver.key(pygame.K_SPACE)
    ask = driver.match.decision.offers[0].ask
    assert isinstance(ask, Spend) and ask.describe(ask.best) in driver.text
    driver.hover("3 dice")
    assert f"3 dice · {ask.describe(3)}" in driver.text
    driver.assert_fits()
    told = len(driver.match.log)
    driver.key(pygame.K_4)
    assert len(driver.match.log[told].dice) == 4


def test_the_dice_keep_off_the_table_and_ignore_a_pointer_that_was_there_already():
    driver = open_at("squads.manifest")
    power = next(a for o in driver.match.decision.offers if o.unit and (a := o.suggest()))
    driver.app.screen.flow.give(power)
    driver.key(pygame.K_SPACE)
    ask = driver.match.decision.offers[0].ask
    assert ask.most > ask.best
    assert not driver.app.screen.view.camera.viewport.collidepoint(driver.pixel("1 die"))
    driver.hover(f"{ask.most} dice")
    driver.ctrl(pygame.K_z)
    driver.app.screen.flow.give(power)
    driver.key(pygame.K_SPACE)
    assert ask.describe(ask.best) in driver.text and ask.describe(ask.most) not in driver.text


def test_an_aimed_arrival_shows_its_ghosts(moving):
    sitting, game = moving.app.sitting, moving.match.game
    unit = game.change(game.units("daemons")[0].id, whereabouts=Whereabouts.RESERVE)
    state = replace(game.state, agenda=(deep_strike.call(unit.id, None), *game.state.agenda))
    driver = Driver(replace(sitting, match=Match(game.setup, game.rules, state)))
    driver.hover(Point(40, 40))
    (ghost,) = driver.overlay.followers
    assert ghost.piece.models == piece_of(game, unit).models
    assert ghost.piece.centre.distance(Point(40, 40)) < 1


def test_a_selected_squad_is_told_to_click_only_its_target():
    table = open_at("squads.declare-charge")
    table.settle()
    assert table.selected and "Charge: click a marked unit." in table.text
    assert "Click a unit" not in table.text
