import gc

from engine.ui import app, window


def test_the_collector_passes_over_the_program_while_the_window_is_open(monkeypatch):
    frozen = []

    def frame(self, *_):
        frozen.append(gc.get_freeze_count())
        self.quit()

    monkeypatch.setattr(app.App, "frame", frame)
    monkeypatch.setattr("pygame.display.quit", lambda: None)
    window.run()
    assert frozen[0] > gc.get_freeze_count() == 0
