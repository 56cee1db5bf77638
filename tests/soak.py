"""Plays seeded random games of any scenario, and checks all that must hold in every game.

    uv run python -m tests.soak SCENARIO --games 300

Each seed has its own options, but for those that `--set` fixes. `--first SEED --games 1` plays a
game that failed again.
"""

import argparse
import json
import os
import subprocess
import sys
import traceback
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine.bots.players import bot_answer
from engine.core.cards import card_of
from engine.core.turns import standing
from engine.core.units import Whereabouts
from engine.reports.scene import scene_of
from engine.storage.home import INSTALLED_AT
from engine.storage.rulebook import load_rulebook
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting

PLAYER = "random"
MOST_DECISIONS = 20_000
SAMPLES = 2
RELOADS = 6
"""In each game, of each sort: as a step first asks, and after it has rolled or been answered."""


@dataclass
class Tally:
    """Times that each rule was logged and each kind of order given, and in how many games."""

    rules: Counter = field(default_factory=Counter)
    rule_games: Counter = field(default_factory=Counter)
    orders: Counter = field(default_factory=Counter)
    """With 0 for a kind that was open to the player, and never taken."""
    asked: set = field(default_factory=set)
    """The rules that decisions named."""
    winners: Counter = field(default_factory=Counter)

    def note_order(self, match, answer):
        decision = match.decision
        self.asked.add(decision.rule)
        for offer in decision.offers:
            if offer.refusal is None:
                given = offer is decision.offer_for(answer)
                self.orders[f"{decision.rule}: {kind_of_order(offer.key, match.state)}"] += given

    def note_game(self, match):
        fired = Counter(entry.rule for entry in match.log)
        self.rules.update(fired)
        self.rule_games.update(fired.keys())
        self.winners[match.state.verdict.winner or "draw"] += 1

    def missing_from(self, rulebook):
        return sorted(rule for rule in {*self.rules, *self.asked} if rulebook.rule(rule) is None)


def kind_of_order(key, state):
    """An offer's key without the unit, the model, or the row and option of a form that it names."""
    name, is_field, _ = key.partition(": ")

    def general(word):
        unit, is_model, _ = word.partition("#")
        if unit in state.units:
            return "MODEL" if is_model else "UNIT"
        return "N" if is_field and word.isdecimal() else word

    return " ".join(map(general, name.split())) + ": OPTION" * bool(is_field)


def options_for(scenario, seed):
    """Seed 0 keeps the defaults. Others draw every choice, and leave numbers near their default."""
    random, options = Random(seed), {}
    for name, option in scenario.options.items() if seed else ():
        if option.range is None:
            options[name] = random.choice(option.choices)
        else:
            low, high = option.range
            options[name] = min(max(option.default + random.randint(-1, 1), low), high)
    return options


def check_table(game):
    units = game.units()
    for unit in units:
        assert unit.models, f"{unit.id} is on the table with no models"
        assert game.table.holds(unit.outline), f"{unit.id} is over the table's edge"
    for one, other in combinations(units, 2):
        if one.outline.overlaps(other.outline):
            clash = any(a.base.overlaps(b.base) for a in one.stands for b in other.stands)
            assert not clash, f"the bases of {one.id} and {other.id} overlap"
    models = [model for unit in units for model in unit.models]
    assert len({model.id for model in models}) == len(models), "a model is in two places"
    hosts = (*units, *game.units(where=Whereabouts.RESERVE))
    guests = {model.home for unit in hosts for model in unit.models if model.home != unit.id}
    joined = {unit.id for unit in game.units(where=Whereabouts.JOINED)}
    assert guests == joined, f"joined to no unit, or unknown to be joined: {guests ^ joined}"


def check_departures(before, after, moments):
    """A unit leaves the table only with an entry that names it."""
    for unit in before.units.values():
        if unit.is_on_table and not after.units[unit.id].is_on_table:
            told = (m.entry.text for m in moments if not m.state.units[unit.id].is_on_table)
            assert any(unit.name in text for text in told), f"{unit.id} left the table unnoticed"


def check_display(match, answers):
    """All that the window would work out at this decision."""
    game, decision = match.game, match.decision
    assert decision.prompt and standing(game).reason
    assert len(scene_of(game).pieces) == len(game.units())
    for unit in (*game.units(), *game.units(where=Whereabouts.RESERVE)):
        assert card_of(game, unit).stats, f"{unit.id} has an empty card"
    for offer in decision.offers:
        assert offer.label
        offer.ask.marks()
    for answer in answers:
        decision.offer_for(answer).ask.preview(answer.value)


def give(match, answer):
    assert (refusal := match.decision.check(answer)) is None, f"{answer} is refused: {refusal}"
    before = match.state
    moments = match.answer(answer)
    check_departures(before, match.state, moments)
    check_table(match.game)


def try_and_take_back(match, answer):
    state, prompt = match.state, match.decision.prompt
    give(match, answer)
    match.undo()
    assert (match.state, match.decision.prompt) == (state, prompt), f"undo of {answer} left a trace"


class Trial:
    """One seeded game between random players."""

    def __init__(self, folder, seed, armies=None, options=None):
        self.folder, self.seed, self.armies = folder, seed, armies
        self.options = options_for(folder.scenario, seed) | (options or {})
        self.answers = []
        self.mid_step = []
        """Which of the answers were given in a step that had already rolled or been answered."""
        self.digest = None

    def _sitting(self):
        players = dict.fromkeys(self.folder.scenario.sides, PLAYER)
        return start_sitting(self.folder, self.seed, self.options, self.armies, players)

    def play(self, tally, probe_every=1):
        """Play it through. At every so many decisions, first try other answers and undo them."""
        match, random = self._sitting().match, Random(self.seed)
        while (decision := match.decision) is not None:
            assert len(self.answers) < MOST_DECISIONS, "the game does not end"
            answer, bookmark = bot_answer(PLAYER, match), match.bookmark
            if bookmark.journal or bookmark.state.dice != bookmark.checkpoint.dice:
                self.mid_step.append(len(self.answers))
            tally.note_order(match, answer)
            try:
                if (len(self.answers) + self.seed) % probe_every == 0:
                    others = [decision.default, *(decision.sample(random) for _ in range(SAMPLES))]
                    check_display(match, [answer, *others])
                    for other in dict.fromkeys(others):
                        try_and_take_back(match, other)
                give(match, answer)
            except Exception as fault:
                fault.add_note(f"seed {self.seed}, decision {len(self.answers)}: {decision.prompt}")
                raise
            self.answers.append(answer)
        assert match.state.verdict is not None, "the game stopped without a verdict"
        self.digest = match.digest()
        tally.note_game(match)

    def replay_through_saves(self, directory, reloads=RELOADS):
        """Give the same answers with no undo, saving and loading on the way. Returns the saves."""
        random, everywhere = Random(self.seed), range(len(self.answers))
        stops = {
            stop
            for among in (everywhere, self.mid_step)
            for stop in random.sample(among, min(reloads, len(among)))
        }
        sitting, saves = self._sitting(), {}
        for count, answer in enumerate(self.answers):
            if count in stops:
                saves[count] = directory / f"{count}.json"
                save_game(sitting, saves[count])
                sitting = load_game(saves[count])
            sitting.match.answer(answer)
        assert sitting.match.digest() == self.digest, f"seed {self.seed}: saves changed the ending"
        return saves

    def finish_in_another_process(self, saves):
        """From the middle of a step if any was saved, and under another hash seed."""
        stops = [stop for stop in saves if stop in self.mid_step] or list(saves)
        save = saves[stops[len(stops) // 2]]
        run = subprocess.run(
            [sys.executable, INSTALLED_AT / "main.py", "simulate", save, "--json"],
            env={**os.environ, "PYTHONHASHSEED": str(self.seed + 1)},
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stderr
        digest = json.loads(run.stdout)["digest"]
        assert digest == self.digest, f"seed {self.seed}: another process ends differently"


def report(folder, tally):
    rulebook = load_rulebook(folder)
    print(f"{'Rule':48}{'times':>8}{'games':>8}")
    for rule, times in sorted(tally.rules.items()):
        print(f"{rule:48}{times:8}{tally.rule_games[rule]:8}")
    print(f"\n{'Order':48}{'times':>8}")
    for order, times in sorted(tally.orders.items()):
        print(f"{order:48}{times:8}")
    listed = (rule.id for section in rulebook.sections for rule in section.rules)
    own = [rule for rule in listed if rule.split(".")[0] not in (folder.scenario.rules, "game")]
    print()
    for title, names in (
        ("Results", [f"{winner} {games}" for winner, games in tally.winners.most_common()]),
        ("Rules that never fired", [rule for rule in own if rule not in tally.rules]),
        ("Orders never given", [order for order, times in tally.orders.items() if not times]),
        ("Rules missing from the rulebook", tally.missing_from(rulebook)),
    ):
        print(f"{title}: {', '.join(names) or 'none'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--army", action="append", default=[], metavar="SIDE=NAME")
    parser.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
    parser.add_argument(
        "--probe-every",
        type=int,
        default=1,
        metavar="N",
        help="try other answers at only one decision in N, which is quicker",
    )
    given = parser.parse_args()
    folder, tally, failed = find_scenario(given.scenario), Tally(), []
    armies = dict(army.split("=", 1) for army in given.army)
    options = dict(option.split("=", 1) for option in given.set)
    for seed in range(given.first, given.first + given.games):
        print(f"seed {seed}", end="\r", file=sys.stderr)
        trial = Trial(folder, seed, armies, options)
        try:
            trial.play(tally, given.probe_every)
            with TemporaryDirectory() as directory:
                trial.finish_in_another_process(trial.replay_through_saves(Path(directory)))
        except Exception:  # noqa: BLE001 (reported, so that one fault does not hide the next)
            traceback.print_exc()
            failed.append(seed)
    report(folder, tally)
    print(f"Seeds that failed: {', '.join(map(str, failed)) or 'none'}")
    return 1 if failed or tally.missing_from(load_rulebook(folder)) else 0


if __name__ == "__main__":
    sys.exit(main())
