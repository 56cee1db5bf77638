"""The clicks in a turn of each scenario: `uv run python -m benchmarks.clicks [--list]`.

The tactician plays both sides, and each of its answers is priced at the gestures with which a
person would give it on the table screen. A click, a drag and a key are one each. The person clicks
a unit and then its target, takes Enter where that is the answer, and Shift+Enter where that is so
for the rest of the phase. A turn includes what its opponent must answer in it.
"""

from argparse import ArgumentParser
from collections import defaultdict
from statistics import mean
from typing import NamedTuple

from engine.bots.players import TACTICIAN, bot_answer
from engine.core.asks import Party, Place, Press, Spend
from engine.core.decisions import Answer, Offer
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.ui.play.flow import Flow, Stage, stage_of
from engine.ui.play.hand import Hand
from engine.ui.play.selection import Selection, is_button
from engine.ui.play.view import View

SCENARIOS = ("jengen", "bridging-the-gap", "eidolan", "pitched-battle")
SEEDS = (1, 2, 3)
TURNS = (2, 3, 4)
ENTER = ["Enter"]


class Priced(NamedTuple):
    stage: Stage
    what: str
    gestures: list[str]
    repeats: bool


def gestures_for(answer: Answer, offer: Offer, hand: Hand) -> list[str]:
    """The selection is left as those gestures would leave it."""
    selection = hand.selection
    if answer == selection.default:
        return ENTER
    if is_button(offer) or isinstance(offer.ask, Spend):
        return ["button"]
    if isinstance(answer.value, Party):
        is_selected = set(selection.units) == set(answer.value.units)
        is_lone_drag = answer.value.goal is not None and len(answer.value.units) == 1
        hand.select_many(answer.value.units)
        return ["select"] * (not is_selected and not is_lone_drag) + ["order or drag"]
    if any(selection.press_against(unit) is offer for unit in offer.against):
        return ["target"]
    selects = ["select"] * (answer.unit not in (None, selection.unit))
    if selects:
        hand.select(answer.unit)
    return _with_unit(offer, selection, selects)


def _with_unit(offer: Offer, selection: Selection, selects: list[str]) -> list[str]:
    if isinstance(offer.ask, Press):
        return [*selects, "order"]
    is_drag = isinstance(offer.ask, Place)
    if offer is (selection.dragging_offer if is_drag else selection.clicking_offer):
        return ["drag"] if is_drag else [*selects, "target"]
    selection.chosen = offer.key
    return [*selects, "order", "drag" if is_drag else "target"]


def priced_game(scenario: str, seed: int) -> list[Priced]:
    flow = Flow(start_sitting(find_scenario(scenario), seed))
    hand, match, priced = Hand(View(flow.match.setup), flow, print), flow.match, []
    while (decision := match.decision) is not None and match.state.turn <= TURNS[-1]:
        while flow.hand_over is not None:
            flow.hand_on()
        hand.meet()
        answer = bot_answer(TACTICIAN, match)
        offer = decision.offer_for(answer)
        assert offer is not None
        what = f"{decision.rule}: {offer.label}"
        gestures = gestures_for(answer, offer, hand)
        priced.append(Priced(stage_of(match.state), what, gestures, decision.repeats))
        flow.give(answer)
        flow.skip()
    return _with_standing_orders(priced)


def _with_standing_orders(priced: list[Priced]) -> list[Priced]:
    """Of the defaults with which a phase's repeating questions end, only the first costs a key."""
    phases: dict[Stage, list[int]] = defaultdict(list)
    for index, each in enumerate(priced):
        if each.repeats:
            phases[each.stage].append(index)
    for indices in phases.values():
        while len(indices) > 1 and all(priced[i].gestures == ENTER for i in indices[-2:]):
            last = indices.pop()
            priced[last] = priced[last]._replace(gestures=[])
    return priced


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--list", action="store_true", help="show each answer and its gestures")
    arguments = parser.parse_args()
    for scenario in arguments.scenarios:
        turns: dict[str, dict[tuple[int, int], list[int]]] = defaultdict(lambda: defaultdict(list))
        for seed in SEEDS:
            for (turn, side, phase), what, gestures, _ in priced_game(scenario, seed):
                if turn in TURNS:
                    turns[side][seed, turn].append(len(gestures))
                    if arguments.list:
                        print(scenario, seed, turn, side, phase, what, "+".join(gestures), sep="\t")
        for side, costs in turns.items():
            clicks, answers = (mean(map(measure, costs.values())) for measure in (sum, len))
            print(f"{scenario}, {side}: {clicks:.1f} clicks for {answers:.1f} answers")


if __name__ == "__main__":
    main()
