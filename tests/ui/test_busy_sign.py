from contextlib import closing
from itertools import count

import pygame

from engine.core.watchdog import AUTHORS_PACKAGE, Watched
from engine.ui.play import busy_sign
from engine.ui.play.notices import draw_note
from tests.ui.driver import Driver


def test_a_long_frame_shows_a_sign_that_names_a_looping_script_and_leaves_no_trace(monkeypatch):
    app, told, shown = Driver(size=(320, 180)).app, [], []
    monkeypatch.setattr(busy_sign, "LOOK", 0.001)
    monkeypatch.setattr(busy_sign, "monotonic", count(step=0.2).__next__)

    def draw_and_tell(canvas, foot, text, tone):
        draw_note(canvas, foot, text, tone)
        told.append(text)

    monkeypatch.setattr(busy_sign, "draw_note", draw_and_tell)

    def picture():
        return pygame.image.tobytes(app.surface, "RGB")

    before, script = picture(), {"__name__": AUTHORS_PACKAGE, "told": told, "last": busy_sign}
    sign = busy_sign.BusySign(app, lambda: shown.append(picture()))
    with closing(sign), sign.timing(), Watched():
        while not shown:
            pass
        exec("while last.IN_A_SCRIPT not in told: pass", script)
    assert told == [busy_sign.WORKING, busy_sign.IN_A_SCRIPT]
    assert [each == before for each in shown] == [False, False, True]
