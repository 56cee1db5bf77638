"""Mustering a wave: the Daemon player says what each roll brings, and sends it in."""

from collections.abc import Mapping, Sequence

from engine.api import (
    DEPLOYMENT,
    Entry,
    Form,
    Game,
    Module,
    Report,
    Row,
    Section,
    Status,
    Troop,
    Unit,
    hand_over,
)
from engine.api.squads import SWARMS, sketch_of

from .books import horde, is_real, this_round
from .edges import EDGE_PAIRS, bring_on, roll_for_edge
from .hallowed_ground import banished_at, open_the_count, value_of
from .wave_table import WARLORD, Slot, pool_of, roll_wave

waves = Module("waves")

SURVIVES_A_PULSE = 5
"""With less Leadership than this, a unit seldom outlasts its first instability test."""
EDGES = "Edges"
"""The field of the form that holds the edges for a 5 and a 6."""


class Warlord(Status, of=waves):
    tag = "Warlord"


@waves.during(DEPLOYMENT, order=10)
async def muster_wave(game: Game) -> None:
    hand_over(game, horde(game))
    slots = roll_wave(game)
    chosen = await _ask_what_comes(game, slots)
    for slot in slots:
        roll_for_edge(game, _raise(game, slot, chosen[slot.title]), chosen[EDGES])
    open_the_count(game)
    if not is_real(game):
        bring_on(game)


def _is_usual(entry: Entry) -> bool:
    return SWARMS not in entry.troop.rules and entry.troop.profile.leadership >= SURVIVES_A_PULSE


async def _ask_what_comes(game: Game, slots: Sequence[Slot]) -> Mapping[str, str]:
    """Lots are drawn for the choices on Enter. Swarms and weaklings come only if asked for."""
    form = Form()
    for slot in slots:
        pool = pool_of(game, slot.kind)
        form.hints |= {name: sketch_of(entry.troop) for name, entry in pool.items()}
        usual = [name for name, entry in pool.items() if _is_usual(entry)]
        form.add(slot.title, list(pool), game.draw_lot(usual or list(pool)))
    form.add(EDGES, list(EDGE_PAIRS), game.draw_lot(list(EDGE_PAIRS)))
    return await form.fill_in(
        game,
        horde(game),
        "Choose what each roll brings.",
        "Send the wave",
        lambda: _muster_sheet(game, slots, form),
        rule="eidolan.wave",
        hint="A choice has been made for each. Change any.",
    )


def _troop(game: Game, slot: Slot, name: str) -> Troop:
    return pool_of(game, slot.kind)[name].troop


def _muster_sheet(game: Game, slots: Sequence[Slot], form: Form) -> Report:
    chosen = ((slot, _troop(game, slot, form.chosen[slot.title])) for slot in slots)
    total = sum(slot.filled_by(troop).models * value_of(troop) for slot, troop in chosen)
    rows = (
        Row((slot.title, f"{slot.models} {slot.kind}"), slot.dice, offers=form.keys(slot.title))
        for slot in slots
    )
    edges = Row(
        ("Each unit rolls for its edge", "Make two twice as likely"), offers=form.keys(EDGES)
    )
    return Report(
        f"Muster the wave for round {this_round(game).number}",
        f"It is worth {total}, and is banished when it has lost {banished_at(total)}."
        " A troop model counts 1, Fast Attack or an Elite 2, and an HQ 5.",
        (Section("The wave", tuple(rows)), Section("Where it comes from", (edges,))),
    )


def _raise(game: Game, slot: Slot, name: str) -> Unit:
    troop = _troop(game, slot, name)
    slot = slot.filled_by(troop)
    name = name if slot.models > 1 else troop.name
    entry = Entry(name=name, troop=troop, models=slot.rolled, files=min(slot.rolled, 5))
    unit = game.raise_unit(horde(game), entry)
    return game.mark(unit.id, Warlord()) if slot == WARLORD else unit
