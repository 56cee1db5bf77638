"""Keeping the books for a game on a real table: the players tick off what happens there."""

from dataclasses import replace

from engine.api import (
    Game,
    Model,
    ModelId,
    Module,
    Offer,
    Report,
    Row,
    Section,
    Unit,
    UnitId,
    count_turn,
    counted,
)
from engine.api.squads import (
    INSTANT_DEATH,
    MUSTER,
    NURGLE,
    PERILS,
    Damage,
    Injury,
    Toll,
    damage_of,
    injured,
    mastery,
    weapons_of,
)

from .books import defenders, garrison, horde, in_play, is_machine, is_real, soldiers, this_round
from .hallowed_ground import Hallowed, is_decided, tally
from .nexus import PULSES, Reach, pulse_of, roll_nexus
from .rounds import is_stalemate
from .walking_wounded import may_turn_out, nobody_else, turn_out
from .waves import Enters, muster_wave

real = Module("real_table")

RULE = "eidolan.real-table"
SUMMONED = {"A troop model": 1, "Fast Attack or Elite": 2, "An HQ": 5}
CAUSES = {"Nurgle": NURGLE, "Flame": "Flame", "Perils": PERILS, "Instant Death": INSTANT_DEATH}


@real.during(MUSTER, order=-60)
async def open_the_books(game: Game) -> None:
    """The books stay open until the round ends, so no turn is ever played here."""
    if is_real(game):
        for step in (nobody_else, muster_wave, next_turn, keep_the_books):
            game.then(step)


@real.step
async def next_turn(game: Game) -> None:
    count_turn(game)
    if not is_stalemate(game):
        roll_nexus(game)


def _nexus_rows(game: Game) -> tuple[Row, ...]:
    if (reach := game.recall(Reach)) is None:
        return ()
    pulse = PULSES.get(pulse_of(reach.dice), "No pulse")
    return (Row((f'It reaches {reach.inches}"', pulse), reach.dice, "accent"),)


def _ledger(game: Game) -> tuple[Report, list[Offer]]:
    offers, wave, line = [], [], []
    for unit in in_play(game, horde(game)):
        keys = (f"slay {unit.id}", f"destroy {unit.id}")
        offers += [Offer(keys[0], "One slain", weight=2), Offer(keys[1], "All slain")]
        edge = (unit.status(Enters) or Enters("")).edge
        left = f"{len(unit.models)} of {unit.size}"
        wave.append(Row((unit.name, f"from the {edge}", left), offers=keys))
    offers += [Offer(f"summoned {name}", name, weight=0.2) for name in SUMMONED]
    wave.append(
        Row(("Summoned, and slain", "", ""), offers=tuple(f"summoned {n}" for n in SUMMONED))
    )
    for unit in defenders(game):
        offers.append(Offer(f"open {unit.id}", "Casualties", weight=0.5))
        line.append(
            Row((unit.name, f"{len(unit.models)} of {unit.size}"), offers=(offers[-1].key,))
        )
    lost, most = tally(game) or (0, 0)
    sections = (
        Section("The nexus", _nexus_rows(game)),
        Section("The wave", tuple(wave)),
        Section("The garrison", tuple(line)),
    )
    summary = f"The wave has lost {lost}, and is banished at {most}."
    return Report(f"Round {this_round(game).number}", summary, sections), offers


@real.step
async def keep_the_books(game: Game) -> None:
    if is_decided(game):
        return
    report, ticks = _ledger(game)
    offers = [Offer("next", "Next game turn", weight=4)]
    if game.option("nexus_roll", "game_turn") == "player_turn":
        offers.append(Offer("nexus", "Second player's turn"))
    if may_turn_out(game):
        label = f"Turn out {counted(len(soldiers(game, 'hospital')), 'patient')}"
        offers.append(Offer("alarm", label, hint='When a Daemon comes within 6" of the temple.'))
    prompt = "Tick off the losses as they happen on your table."
    answer = await game.ask_side(garrison(game), prompt, offers + ticks, rule=RULE, report=report)
    action, _, subject = answer.offer.partition(" ")
    if action == "next":
        game.then(next_turn)
    elif action == "nexus":
        game.then(reroll_nexus)
    elif action == "alarm":
        turn_out(game, "The Daemons near the temple")
    elif action == "open":
        game.then(tick_off, UnitId(subject), ())
    elif action == "summoned":
        wave = game.recall(Hallowed) or Hallowed(0)
        game.remember(replace(wave, unlisted=wave.unlisted + SUMMONED[subject]))
        game.record(RULE, f"Summoned, and slain: {subject.lower()}", about=horde(game))
    else:
        unit, toll = game.any_unit(UnitId(subject)), Toll(game)
        toll.remove(unit.id, unit.models[-1:] if action == "slay" else unit.models, "the garrison")
        toll.tell(RULE, f"{unit.name}: {toll.outcome}", unit)
    game.then(keep_the_books)


@real.step
async def reroll_nexus(game: Game) -> None:
    roll_nexus(game)


def _harms(game: Game, model: Model) -> list[str]:
    if not is_machine(model):
        return ["Wound", *["Perils, unhurt"] * bool(mastery(game, model))]
    guns = dict.fromkeys(f"Lost {weapon.item}" for weapon in weapons_of(model))
    return ["Hull point", *["Immobilised"] * (not damage_of(model).is_immobile), *guns, "Explodes"]


@real.step
async def tick_off(game: Game, unit_id: UnitId, causes: tuple[str, ...]) -> None:
    """One squad's page. The causes that are lit go with each wound that is ticked."""
    if not (unit := game.any_unit(unit_id)).models:
        return
    offers, rows = [Offer("back", "Back to the round", weight=6)], []
    offers += [
        Offer(f"cause|{name}", name, is_chosen=name in causes, weight=0.3) for name in CAUSES
    ]
    for model in unit.models:
        ticks = [Offer(f"{harm}|{model.id}", harm) for harm in _harms(game, model)]
        left = f"{model.wounds} of {model.profile.wounds}"
        rows.append(Row((model.title, model.troop.name, left), offers=tuple(t.key for t in ticks)))
        offers += ticks
    why = Row(("The next wound is from",), offers=tuple(f"cause|{name}" for name in CAUSES))
    sections = (Section("Cause", (why,)), Section("Soldiers", tuple(rows)))
    report = Report(unit.name, "Light any causes that apply, then tick each wound.", sections)
    prompt = f"Tick off the wounds of {unit.name}."
    answer = await game.ask_side(unit.side, prompt, offers, rule=RULE, report=report)
    harm, _, subject = answer.offer.partition("|")
    if harm == "cause":
        causes = tuple(name for name in CAUSES if (name in causes) != (name == subject))
    elif (model_hit := unit.model(ModelId(subject))) is not None:
        _apply(game, unit, model_hit, harm, causes)
    if harm != "back":
        game.then(tick_off, unit_id, causes)


def _apply(game: Game, unit: Unit, model: Model, harm: str, causes: tuple[str, ...]) -> None:
    toll, damage, kinds = Toll(game), damage_of(model), tuple(CAUSES[name] for name in causes)
    if harm in ("Wound", "Hull point", "Explodes"):
        is_fatal = harm == "Explodes" or (harm == "Wound" and INSTANT_DEATH in kinds)
        if harm == "Explodes":
            model = model.marked(Damage(end="exploded"))
        source = ", ".join(causes) or "the Daemons"
        toll.wound(unit.id, model, model.wounds if is_fatal else 1, source, kinds)
    elif harm == "Immobilised":
        game.change_model(unit.id, model.marked(replace(damage, is_immobile=True)))
    elif harm.startswith("Lost "):
        lost = (*damage.weapons_lost, harm.removeprefix("Lost "))
        game.change_model(unit.id, model.marked(replace(damage, weapons_lost=lost)))
    else:
        game.change_model(unit.id, injured(model, Injury(PERILS, (PERILS,), 0, game.state.turn)))
    outcome = toll.outcome if toll.wounds else harm.lower()
    toll.tell(RULE, f"{unit.name}: {outcome}", unit)
