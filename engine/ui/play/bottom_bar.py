"""What to do next, in one sentence, with the buttons that answer it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pygame import Color, FRect

from engine.core.decisions import Decision
from engine.core.scenario import Side
from engine.core.units import SideId
from engine.ui import theme
from engine.ui.play.flow import Flow
from engine.ui.play.hand import Hand
from engine.ui.play.how_to import how_to_answer
from engine.ui.play.pool import dice
from engine.ui.play.report_panel import keys_in
from engine.ui.play.selection import is_button
from engine.ui.screens.sending import SEND, SEND_TIP
from engine.ui.widgets.buttons import PILL, Button, button_row, main_button, side_pill, side_wash
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.dice import draw_die
from engine.ui.widgets.lettering import QUIET, STRONG

MARGIN = 22
DIE = 32
MOST_DICE = 8
BUTTON_HEIGHT = 42
BUTTONS_SHARE = 0.55
PILL_WIDTH = 260
PROGRESS_WIDTH = 260


@dataclass(frozen=True, slots=True)
class Prompt:
    text: str
    hint: str = ""
    buttons: Sequence[Button] = ()
    progress: str = ""
    dice: tuple[int, ...] = ()
    side: Side | None = None
    is_out_of_turn: bool = False


def asking(flow: Flow, hand: Hand, decision: Decision, extra: Sequence[Button]) -> Prompt:
    """A person's decision. The `extra` buttons are the window's own, and stand first."""
    answer = hand.selection.default or decision.default
    default = decision.offer_for(answer)
    in_rows = keys_in(decision.report)
    buttons = [*extra] + [
        Button(
            offer.label,
            None if offer.refusal else partial(flow.give, offer.answer()),
            tip=offer.refusal or offer.hint,
        )
        for offer in decision.offers
        if is_button(offer) and offer is not default and offer.key not in in_rows
    ]
    label = decision.default_label or ("Go on" if default is None else default.label)
    if isinstance(answer.value, int) and not decision.default_label:
        label = f"{label}: {dice(answer.value)}"
    if answer != decision.default and default is not None and answer.unit is not None:
        label = f"{default.label}: {flow.match.game.any_unit(answer.unit).name}"
    if decision.repeats:
        tip = f"Take the gold button's choice for each that is left. It now says '{label}'."
        buttons.append(
            Button("Do this for the rest", flow.give_for_the_rest, key_name="⇧⏎", tip=tip)
        )
    tip = default.hint if default is not None and is_button(default) else ""
    buttons.append(replace(main_button(label, partial(flow.give, answer)), tip=tip))
    if hand.is_adjusting:
        buttons = [Button("Cancel", hand.let_go), main_button("Confirm", hand.confirm)]
    hint = how_to_answer(flow.match.game, decision, hand.selection)
    side = flow.match.setup.scenario.sides[decision.side]
    is_out_of_turn = decision.side != flow.match.state.side
    return Prompt(
        decision.prompt, hint, buttons, decision.progress, decision.dice, side, is_out_of_turn
    )


def waiting(flow: Flow) -> Prompt:
    """Playback, or the computer's turn."""
    match = flow.match
    if flow.is_halted and match.decision is not None:
        side = match.decision.side
        buttons = [
            Button("Try again", flow.retry),
            Button(f"Play {match.game.side_name(side)} myself", partial(flow.seat, side)),
        ]
        return Prompt("The computer has stopped at a fault in the rules.", buttons=buttons)
    is_recap = flow.recap.stop is not None
    if not (flow.has_played or is_recap) and match.decision is not None:
        decider = match.setup.scenario.sides[match.decision.side]
        text = "A secret choice." if match.decision.is_secret else match.decision.prompt
        return Prompt(text, "The computer is to answer.", side=decider)
    latest = match.log[flow.shown_entries - 1].text if flow.shown_entries else ""
    return Prompt(
        latest,
        "Since your last move. " * is_recap + "Any key skips ahead.",
        [Button("Skip", flow.skip)],
        side=match.setup.scenario.sides[flow.shown_game.state.side],
    )


def passing_on(flow: Flow, side_id: SideId, send: Action) -> Prompt:
    """The decision of a player who is elsewhere. What they are asked may be secret."""
    side = flow.match.setup.scenario.sides[side_id]
    if flow.is_sent:
        hint = "Drop their file on this window when it comes."
        return Prompt(f"Waiting for {side.name}.", hint, [Button("Send again", send)], side=side)
    return Prompt(f"{side.name} must decide next.", SEND_TIP, [main_button(SEND, send)], side=side)


def _width_of_words(canvas: Canvas, prompt: Prompt, name: str) -> float:
    """With their gaps. Buttons may have whatever these do not need."""
    sentence = max(canvas.width(prompt.text, STRONG), canvas.width(prompt.hint, QUIET))
    dice_width = len(prompt.dice[:MOST_DICE]) * (DIE + 8)
    progress = canvas.width(prompt.progress, QUIET) + MARGIN * bool(prompt.progress)
    return canvas.width(name, PILL) + dice_width + sentence + progress + 4 * MARGIN


def draw_bottom_bar(
    canvas: Canvas, bar: FRect, prompt: Prompt, ground: Color = theme.PANEL
) -> None:
    side = prompt.side
    canvas.box(bar, side_wash(side) if side is not None and prompt.is_out_of_turn else ground)
    line = bar.inflate(-2 * MARGIN, BUTTON_HEIGHT - bar.height)
    name = "" if side is None else side.name + " to answer" * prompt.is_out_of_turn
    kept = min(_width_of_words(canvas, prompt, name), line.width * (1 - BUTTONS_SHARE))
    right = button_row(canvas, prompt.buttons, line.move(kept, 0).clip(line))
    if prompt.progress:
        room = FRect(right - MARGIN - PROGRESS_WIDTH, line.top, PROGRESS_WIDTH, line.height)
        right = canvas.text(prompt.progress, QUIET, room, "right").left
    left = line.left
    if side is not None:
        left = (
            side_pill(canvas, side, name, FRect(left, line.centery - 17, PILL_WIDTH, 34)).right + 16
        )
    for face in prompt.dice[:MOST_DICE]:
        draw_die(canvas, FRect(left, line.centery - DIE / 2, DIE, DIE), face)
        left += DIE + 6
    left += 8 * bool(prompt.dice)
    width = right - MARGIN - left
    if prompt.hint:
        canvas.text(prompt.text, STRONG, FRect(left, line.centery - 24, width, 26))
        canvas.text(prompt.hint, QUIET, FRect(left, line.centery + 2, width, 22))
    else:
        height = min(2 * STRONG.line, canvas.height(prompt.text, STRONG, width))
        canvas.paragraph(prompt.text, STRONG, (left, line.centery - height / 2), width, most=2)
