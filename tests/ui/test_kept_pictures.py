"""Whatever is kept from earlier frames, the window shows what drawing it all afresh would."""

import pygame
import pytest

from engine.core.asks import Place
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.ui import theme
from engine.ui.board.backdrop import Backdrop
from engine.ui.widgets.still import Still
from tests.ui.driver import Driver


def may_move(decision):
    return any(isinstance(offer.ask, Place) and not offer.refusal for offer in decision.offers)


@pytest.fixture
def battle():
    sitting = start_sitting(find_scenario("pitched-battle"), 1, {"terrain": "open"})
    while not (sitting.match.state.turn and may_move(sitting.match.decision)):
        sitting.match.answer(sitting.match.decision.default)
    sitting.players = dict.fromkeys(sitting.players, "human")
    yield Driver(sitting)
    theme.use_palette("standard")


def shown(driver):
    driver.app.draw()
    canvas = driver.app.canvas
    controls = [(control.label, control.rect, bool(control.action)) for control in canvas.controls]
    return hash(pygame.image.tobytes(canvas.surface, "RGB")), controls, canvas.labels, canvas.tips


def test_no_kept_picture_outlasts_what_it_shows(battle, monkeypatch):
    app, match = battle.app, battle.match
    first, second, *_ = (unit.id for unit in match.game.units(match.decision.side))
    ahead = battle.unit(first).centre.towards(battle.unit(first).pose.facing, 2)
    changes = {
        "pointing": lambda: battle.hover(first),
        "selecting": lambda: battle.click(first),
        "selecting another": lambda: battle.click(second),
        "pointing at the log": lambda: battle.send(battle._motion((1150, 600))),
        "scrolling the log": lambda: battle.scroll(3),
        "selecting again": lambda: battle.click(first),
        "dragging": lambda: (battle.press(first), battle.hover(second)),
        "dragging on": lambda: battle.hover(ahead),
        "dropping": battle.release,
        "undoing": lambda: battle.ctrl(pygame.K_z),
        "zooming": lambda: battle.scroll(1),
        "panning": lambda: app.screen.view.camera.pan(30, 30),
        "palette": lambda: theme.use_palette("red-green"),
        "size": lambda: battle.resize((1600, 900)),
        "scale": lambda: app.preferences.change(scale=120),
    }
    kept = shown(battle)
    for name, change in changes.items():
        before = kept
        change()
        app.draw()
        battle.settle()
        kept = shown(battle)
        with monkeypatch.context() as patch:
            patch.setattr(Still, "show", lambda *_: False)
            patch.setattr(Backdrop, "show", lambda _, surface, *__: [surface.get_clip()])
            assert kept == shown(battle), name
        assert kept != before, name
    # And what has not changed really is kept.
    monkeypatch.delattr("engine.ui.board.pieces.Pieces.draw")
    monkeypatch.delattr("engine.ui.play.log.Log._draw_row")
    monkeypatch.delattr("engine.ui.play.side_panel.draw_card")
    assert shown(battle) == kept
