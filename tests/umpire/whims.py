"""An umpire who does anything at all, and a game played under him.

uv run python -m tests.umpire.whims SCENARIO FIRST_SEED GAMES
"""

import sys
from collections import Counter
from random import Random

from engine.bots.players import bot_answer
from engine.core.cards import card_of
from engine.core.turns import standing
from engine.core.umpire import aids, scenery, unit_edits
from engine.core.umpire.edits import SkipStep
from engine.core.umpire.pins import Note, Template
from engine.core.umpire.states import SetState, choices_for
from engine.errors import IllegalAnswer
from engine.reports.scene import scene_of
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.table.geometry import Point, Pose


def any_ruling(game, subject, random):
    """Often about the unit that the waiting decision is about, which is hardest on the rules."""
    table, units = game.table, list(game.state.units.values())
    asked_about = game.units() if game.units() and random.random() < 0.8 else units
    is_pointed = subject is not None and random.random() < 0.7
    unit = game.any_unit(subject) if is_pointed else random.choice(asked_about)
    spot = Point(random.uniform(0, table.width), random.uniform(0, table.depth))
    if unit.is_on_table and random.random() < 0.5:
        spot = random.choice(game.units()).centre.towards(
            random.uniform(0, 360), random.random() * 5
        )
    angle = random.uniform(0, 360)
    model = random.choice(unit.models).id if unit.models else None
    move = unit_edits.MoveUnit(unit=unit.id, centre=spot, facing=angle)
    rulings = [
        *[move] * 4,
        unit_edits.TakeOff(unit=unit.id, is_destroyed=random.random() < 0.5),
        unit_edits.AddModel(unit=unit.id),
        unit_edits.RemoveModel(unit=unit.id, model=model),
        unit_edits.ChangeWounds(unit=unit.id, model=model, by=random.choice((-1, 1))),
        scenery.MoveTerrain(
            feature=random.randrange(len(table.features) or 1), to=spot, turn=angle
        ),
        aids.RollDice(count=3, die=random.choice(("d6", "d3", "scatter", "artillery"))),
        aids.FixDice(faces=tuple(random.choices(range(1, 7), k=3))),
        aids.PutPin(pin=Template(random.choice(("blast", "flame", "line")), Pose(*spot, angle), 5)),
        aids.PutPin(pin=Note(spot, "<b>Fog</b>")),
        aids.Unpin(pin=0),
        SkipStep(),
    ]
    if things := scenery.things_of(game):
        rulings.append(scenery.MoveThing(thing=random.randrange(len(things)), to=spot, turn=angle))
    if unit.is_loose:
        rulings.append(unit_edits.MoveModel(unit=unit.id, model=model, to=spot))
    if unit.models:
        for choice in random.choices(choices_for(game, unit), k=3):
            is_on = choice.held_by(unit) is None
            rulings.append(SetState(unit=unit.id, status=choice.status.saved_as, is_on=is_on))
    return random.choice(rulings)


def play_under_whims(sitting, seed, share, most, player="random", file=None):
    """At this share of the decisions the umpire does something. Returns how often he did."""
    match, random, made = sitting.match, Random(seed), 0
    for _ in range(most):
        if match.decision is None:
            assert match.state.verdict is not None
            break
        if random.random() > share * (1 if match.decision.subject is None else 3):
            match.answer(bot_answer(player, match))
            continue
        before = match.bookmark
        try:
            match.overrule(any_ruling(match.game, match.decision.subject, random))
        except IllegalAnswer:
            assert match.bookmark == before
            continue
        made += 1
        look_at(match)
        if file is not None:
            save_and_take_back(sitting, before, file)
    return made


def save_and_take_back(sitting, before, file):
    match = sitting.match
    after, told, stops = match.bookmark, list(match.log), len(match.history)
    assert match.history[-1].bookmark == after
    save_game(sitting, file)
    loaded = load_game(file, folder=sitting.folder).match
    assert loaded.digest() == loaded.codec.digest(loaded.history[-1].state) == match.digest()
    assert (loaded.bookmark.journal, loaded.bookmark.rule) == (after.journal, after.rule)
    match.undo()
    assert (match.bookmark, len(match.history)) == (before, stops - 1)
    match.redo()
    assert match.bookmark == after
    assert [e for e in match.log if e.is_umpires] == [e for e in told if e.is_umpires]


def look_at(match):
    """All that the window would ask of the game."""
    game = match.game
    scene_of(game), standing(game)
    for unit in game.units():
        card_of(game, unit)
    if (decision := match.decision) is not None:
        decision.work_out_all()
        assert decision.check(decision.default) is None


if __name__ == "__main__":
    name, first, games = sys.argv[1], *map(int, sys.argv[2:])
    for seed in range(first, first + games):
        sitting = start_sitting(find_scenario(name), seed)
        made = play_under_whims(sitting, seed, 0.2, 1500, "tactician" if seed % 2 else "random")
        lapses = Counter(e.detail for e in sitting.match.log if e.rule == "umpire.lapse")
        print(f"seed {seed}: {made} rulings, turn {sitting.match.state.turn}", *lapses, sep="\n  ")
