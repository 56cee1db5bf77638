"""A player that tries the tactician's best few answers out, on copies with dice of its own."""

from collections.abc import Generator
from statistics import fmean, variance

from engine.bots.foresight import Foresight, Study
from engine.bots.regiments.foresight import REGIMENT_FORESIGHT
from engine.bots.seats import Seat, Thinking
from engine.bots.skirmish.foresight import SKIRMISH_FORESIGHT
from engine.bots.squads.foresight import SQUAD_FORESIGHT
from engine.bots.tactician import best_answer, sensible_answers, tactician
from engine.core.decisions import Answer
from engine.core.lookahead import Daydream
from engine.core.runner import Answered
from engine.core.turns import turn_order

FORESIGHT = {
    "regiments": REGIMENT_FORESIGHT,
    "skirmish": SKIRMISH_FORESIGHT,
    "squads": SQUAD_FORESIGHT,
}
FEWEST_TRIALS = 3
MOST_TRIALS = 40
SPREAD = 2.0
"""How far, in doubts, another answer's true gain usually lies from what is expected of it."""
HOPE = 1.2
"""An answer is given up when it is so many standard errors short of being the better."""


class Rival:
    """Another answer, and what it has gained on the tactician's own in each trial."""

    def __init__(self, answer: Answer, doubt: float) -> None:
        self.answer, self.doubt = answer, doubt
        self.gains: list[float] = []

    @property
    def estimate(self) -> tuple[float, float]:
        """Its likely gain and the error of that. Few or scattered trials leave the doubt."""
        prior = (SPREAD * self.doubt) ** 2
        if (trials := len(self.gains)) < FEWEST_TRIALS:
            return -self.doubt, prior**0.5
        noise = (variance(self.gains) + prior / trials) / trials
        trust = prior / (prior + noise)
        return trust * fmean(self.gains) - (1 - trust) * self.doubt, (trust * noise) ** 0.5

    @property
    def is_hopeless(self) -> bool:
        gain, error = self.estimate
        is_the_same = len(self.gains) >= FEWEST_TRIALS and not any(self.gains)
        return is_the_same or gain + HOPE * error < 0

    @property
    def is_proven(self) -> bool:
        gain, error = self.estimate
        return gain > 2 * HOPE * error


def general(seat: Seat) -> Thinking:
    foresight = FORESIGHT.get(seat.game.rules.rule_set.id)
    if foresight is None or (study := foresight.studies.get(seat.decision.rule)) is None:
        return (yield from tactician(seat))
    first, *others = yield from _shortlist(seat, study.choices)
    rivals = [Rival(answer, foresight.doubt) for answer in others]
    steps_left = _allowance(seat, foresight, study)
    for _ in range(MOST_TRIALS):
        rivals = [rival for rival in rivals if not rival.is_hopeless]
        if not rivals or steps_left <= 0 or (len(rivals) == 1 and rivals[0].is_proven):
            break
        seed, scores = seat.random.getrandbits(48), []
        for answer in (first, *(rival.answer for rival in rivals)):
            if (dream := seat.imagine(seed, study.horizon)) is None:
                return first
            yield from _play_out(dream, answer)
            scores.append(foresight.judge(dream.game, seat.decision.side))
            steps_left -= dream.steps
        for rival, score in zip(rivals, scores[1:], strict=True):
            rival.gains.append(score - scores[0])
    best = max(rivals, key=lambda rival: rival.estimate, default=None)
    return best.answer if best is not None and best.estimate[0] > 0 else first


def _shortlist(seat: Seat, most: int) -> Generator[None, None, list[Answer]]:
    """Another unit's order is no rival to the first, since it can still be given afterwards."""
    answers: list[Answer] = []
    for answer in sensible_answers(seat.game, seat.decision):
        unit = answers[0].unit if answers else None
        if answer is not None and answer not in answers:
            answers += [answer] * (unit is None or answer.unit in (unit, None))
        if len(answers) == most:
            break
        yield
    return answers


def _allowance(seat: Seat, foresight: Foresight, study: Study) -> float:
    """It depends on nothing that has been spent, so that a resumed game plays out the same."""
    game = seat.game
    units = max(len(army.units) for army in game.setup.armies.values())
    size = units * turn_order(game).turns
    return study.steps * foresight.usual_size / max(size, foresight.usual_size)


def _play_out(dream: Daydream, answer: Answer) -> Generator[None, None, None]:
    """Tacticians play both sides on from there."""
    while (decision := dream.decision) is not None:
        dream.give(Answered(decision.rule, answer))
        yield
        if dream.decision is not None:
            answer = yield from best_answer(dream.game, dream.decision)
