import os
from collections import defaultdict
from contextlib import closing

import numpy as np
import pygame
import pytest

from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.ui.screens.replay.screen import open_replay
from engine.ui.sound.cues import Cue, cue_for
from engine.ui.sound.speaker import BREATH, TAKES, VOICES, SoundCard, Speaker
from engine.ui.sound.synthesis import RATE, synthesise
from tests.ui.driver import Driver


class Ear(Speaker):
    def __init__(self):
        super().__init__()
        self.heard = []

    def _emit(self, cue, gain):
        self.heard.append(cue)


@pytest.mark.parametrize("cue", Cue, ids=lambda cue: cue.name)
def test_each_take_is_short_soft_and_its_own_with_no_click_or_hiss(cue):
    takes = [synthesise(cue, seed) for seed in range(TAKES)]
    assert len({take.tobytes() for take in takes}) == TAKES
    for wave in takes:
        assert len(wave) <= 0.8 * RATE
        assert 0.05 < np.abs(wave).max() < 1 / VOICES
        assert np.abs([*wave[:2], *wave[-30:], wave.mean()]).max() < 0.002
        power, pitch = np.abs(np.fft.rfft(wave)) ** 2, np.fft.rfftfreq(len(wave), 1 / RATE)
        assert power[pitch > 7000].sum() < 0.01 * power.sum()
        assert power[pitch > 200].sum() > 0.2 * power.sum()


def test_sounds_do_not_pile_up_but_a_weightier_one_is_heard():
    ear = Ear()
    for cue in (Cue.DICE, Cue.DICE, Cue.GUNS, Cue.WATER, Cue.GUNS):
        ear.play(cue, 50)
    ear.tick(BREATH)
    ear.play(Cue.CANNON, 0)
    ear.play(Cue.DICE, 50)
    assert ear.heard == [Cue.DICE, Cue.GUNS, Cue.DICE]


def played(scenario, decisions):
    sitting = start_sitting(find_scenario(scenario), 1)
    match, cues = sitting.match, defaultdict(set)
    while match.decision is not None and match.state.decisions < decisions:
        before = match.state
        for moment in match.answer(match.decision.default):
            cues[moment.entry.rule].add(cue_for(match.setup.table, before, moment))
            before = moment.state
    return cues


def test_a_game_gives_each_kind_of_event_its_sound():
    cues = played("jengen", 90)
    assert cues["jengen.river-roll"] == {Cue.DICE}
    assert Cue.WATER in cues["jengen.steer"]
    assert Cue.CANNON in cues["regiments.cannon"]
    assert cues["regiments.shoot-to-hit"] == {Cue.GUNS}
    assert cues["regiments.melee-to-hit"] == {Cue.MELEE}
    assert cues["regiments.combat-result"] == {None}


@pytest.mark.parametrize(("animation", "volume"), [("normal", 50), ("instant", 50), ("normal", 0)])
def test_the_table_and_the_replay_sound_what_they_show(monkeypatch, animation, volume):
    monkeypatch.setattr("engine.ui.app.App.draw", lambda _: None)
    driver = Driver(start_sitting(find_scenario("jengen"), 1))
    driver.app.speaker = ear = Ear()
    driver.app.preferences.change(animation=animation, volume=volume)
    flow = driver.app.screen.flow
    while not any(entry.rule == "jengen.steer" for entry in driver.match.log):
        flow.give(driver.match.decision.default)
        while flow.playback is not None:
            driver.send(seconds=0.1)
    in_play, ear.heard = set(ear.heard), []
    open_replay(driver.app, driver.app.sitting, is_playing=True)
    while driver.app.screen.projector.is_playing:
        driver.send(seconds=0.3)
    assert in_play == set(ear.heard) == ({Cue.DICE, Cue.WATER} if volume else set())


def opened(monkeypatch, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    card = SoundCard()
    card.wake()
    card._opening.join()
    return card


def test_a_sound_card_plays_on_only_a_few_voices(monkeypatch):
    with closing(opened(monkeypatch, "dummy")) as card:
        for cue in Cue:
            card.play(cue, 50)
        assert pygame.mixer.get_busy()
        assert pygame.mixer.get_num_channels() == VOICES
    assert pygame.mixer.get_init() is None


def test_with_no_sound_card_nothing_is_said(monkeypatch, capfd):
    def complain(*_, **__):
        os.write(2, b"ALSA lib: cannot find card '0'")
        raise pygame.error("no such device")

    monkeypatch.setattr("pygame.mixer.init", complain)
    with closing(opened(monkeypatch, "dummy")) as card:
        card.play(Cue.DICE, 50)
    os.write(2, b"still open")
    assert capfd.readouterr() == ("", "still open")
