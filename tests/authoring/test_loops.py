"""Each way for a script to go wrong without a traceback of its own, in the real command."""

import pytest

from engine.core import game, match, modules, runner

ASK = 'await game.ask_side("south", "Again?", [Offer("a", "A"), Offer("b", "B")], rule="game.end")'
STEP = "@fog.during(START)  # here\nasync def spin(game):\n    "
LOOPS = {
    "at import": "while True: pass  # here",
    "in a step": "@fog.during(START)\nasync def spin(game):\n    while True: pass  # here",
    "in an adjuster": "@fog.adjusts(Pace)\ndef spin(game, pace):\n    while True: pass  # here",
    "in advice": "@fog.advises()\ndef spin(game, decision):\n    while True: pass  # here",
}
COUNTED = {
    "advice": "@fog.advises()  # here\ndef spin(game, decision):\n    while True: yield",
    "itself": f"{STEP}game.then(spin)",
    "itself and a question": f"{STEP}{ASK}\n    game.then(spin)",
    **{
        name: f"@fog.during(START)\nasync def spin(game):\n    while True: {line}  # here"
        for name, line in (
            ("steps", "game.then(roll_for_fog)"),
            ("lines", 'game.record("game.end", "Again")'),
            ("questions", ASK),
        )
    },
}


def simulated(run, draft, script):
    draft.append(f"from engine.api import Offer\n{script}")
    code, said = run("simulate", draft.path, "--seed", 1)
    assert code != 0 and len(said.splitlines()) == 1
    assert f"{draft.place_of('# here')}: " in said
    return said


@pytest.mark.parametrize("where", LOOPS)
def test_a_bare_loop_is_stopped_and_named(run, draft, impatient, where):
    assert "loop for ever" in simulated(run, draft, LOOPS[where])


@pytest.mark.parametrize("what", COUNTED)
def test_a_loop_that_keeps_handing_over_work_is_too(run, draft, monkeypatch, what):
    for module, limit in (
        (modules, "MOST_AT_ONCE"),
        (game, "MOST_AT_ONCE"),
        (runner, "MOST_STEPS"),
        (runner, "MOST_ANSWERS"),
        (match, "MOST_IN_A_PHASE"),
    ):
        monkeypatch.setattr(module, limit, 400 if module is match else 200)
    said = simulated(run, draft, COUNTED[what])
    assert "in spin" in said and "loop for ever" in said


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("@fog.adjusts(Pace)  # here\ndef forgetful(game, pace):\n    pass", "must return"),
        (f"{STEP}game.roll(D6)", "never recorded"),
        ("@fog.during(START)  # here\ndef hasty(game):\n    pass", "async def"),
        ("@fog.during(START)\nasync def leave(game):\n    raise SystemExit  # here", "not exit"),
    ],
)
def test_a_slip_that_shows_only_in_the_engine_names_its_hook(run, draft, script, cause):
    assert cause in simulated(run, draft, script)
