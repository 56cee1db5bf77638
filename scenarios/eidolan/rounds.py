"""The run of the game: how many rounds there are, and how each begins and ends."""

from dataclasses import replace
from itertools import permutations

from engine.api import (
    DEPLOYMENT,
    Ambience,
    Game,
    Module,
    Offer,
    Secret,
    TurnName,
    Verdict,
    Whereabouts,
    finish,
    hand_over,
    start_afresh,
)
from engine.api.squads import (
    DAEMON,
    MUSTER,
    Melee,
    Signals,
    Suffered,
    WarpCharge,
    seize_initiative,
)

from .books import (
    Roster,
    Round,
    defenders,
    garrison,
    horde,
    in_play,
    is_machine,
    men,
    patients,
    soldiers,
    this_round,
    turn_of_round,
)

rounds = Module("rounds")

LENGTHS = (4, 5, 6)
SHUFFLES = tuple(permutations(LENGTHS))
QUIET_TURNS = 10


class Length(Secret, of=rounds):
    rounds: int


@rounds.during(MUSTER, order=-100)
async def choose_length(game: Game) -> None:
    """The choices are shuffled, so that nobody can guess the one on Enter."""
    if game.recall(Length) is not None:
        return
    hand_over(game, horde(game))
    offers = [Offer(str(n), f"{n} rounds") for n in game.draw_lot(SHUFFLES)]
    answer = await game.ask_side(
        horde(game),
        "How many rounds will the attack last?",
        offers,
        rule="eidolan.secret-length",
        hint="A shorter attack ends in a bigger wave. The defender is told only then.",
        is_secret=True,
    )
    game.remember(Length(horde(game), int(answer.offer)))
    text = "The Daemons have settled, in secret, how long they will attack"
    game.record("eidolan.secret-length", text, about=horde(game))


@rounds.during(MUSTER, order=-80)
async def begin_round(game: Game) -> None:
    starts, length = (*this_round(game).starts, game.state.turn), game.recall(Length)
    is_last = length is not None and len(starts) >= length.rounds
    game.remember(Round(starts, is_last, game.state.turn))
    if is_last:
        game.record("eidolan.secret-length", f"Round {len(starts)} begins, and it is the last")
    else:
        game.record("eidolan.victory", f"Round {len(starts)} begins")


@rounds.during(DEPLOYMENT, order=60)
async def first_turn(game: Game) -> None:
    if this_round(game).number == 1:
        game.then(seize_initiative)
    else:
        game.record("eidolan.first-turn", "The garrison has the first turn", about=garrison(game))


def end_round(game: Game, rule: str, why: str) -> None:
    """Every Daemon goes, whoever called it, and whatever was under way is dropped."""
    daemons = [
        unit
        for unit in game.state.units.values()
        if unit.side == horde(game) or game.has_rule(unit, DAEMON)
    ]
    for unit in daemons:
        game.change(unit.id, models=(), fallen=(), statuses=(), whereabouts=Whereabouts.GONE)
    for under_way in (Melee, Signals, WarpCharge):
        game.forget(under_way)
    text = f"{why}, and the wave is banished"
    game.remember(replace(this_round(game), is_over=True, ending=text))
    if names := ", ".join(unit.name for unit in daemons if unit.is_on_table):
        text += f": {names}"
    game.record(rule, text, about=garrison(game))
    start_afresh(game)


def note_blood(game: Game) -> None:
    game.remember(replace(this_round(game), last_blood=game.state.turn))


@rounds.on(Suffered)
async def somebody_is_hurt(game: Game, event: Suffered) -> None:
    note_blood(game)


def end_if_quiet(game: Game) -> bool:
    """Call this as a game turn begins."""
    if is_quiet := game.state.turn - this_round(game).last_blood > QUIET_TURNS:
        end_round(game, "eidolan.victory", f"Nobody has been hurt for {QUIET_TURNS} turns")
    return is_quiet


def end_if_butchered(game: Game) -> bool:
    if defenders(game) or not in_play(game, horde(game)):
        return False
    game.remember(Roster(tuple(replace(soldier, ward="dead") for soldier in soldiers(game))))
    reason = f"no defender is left standing in round {this_round(game).number}"
    finish(game, Verdict(horde(game), reason, "eidolan.butchered"))
    return True


@rounds.scores
def who_holds(game: Game) -> Verdict:
    """It counts men and not machines, as the roll does."""
    if this_round(game).is_over:
        standing, abed = len(men(game, "fit")), len(men(game, "hospital"))
    else:
        models = (model for unit in defenders(game) for model in unit.models)
        standing, abed = sum(not is_machine(model) for model in models), len(patients(game))
    reason = f"{standing} standing" + f", {abed} in hospital" * bool(abed)
    return Verdict(garrison(game), reason, "eidolan.victory")


@rounds.adjusts(Ambience)
def tell_the_time(game: Game, ambience: Ambience) -> Ambience:
    now, turn = this_round(game), turn_of_round(game)
    name = f"Last round ({now.number})" if now.is_last else f"Round {max(now.number, 1)}"
    return replace(ambience, clock=f"{name} · turn {turn}" if turn and not now.is_over else name)


@rounds.adjusts(TurnName)
def name_the_turn(game: Game, name: TurnName) -> TurnName:
    starts = [start for start in this_round(game).starts if start < name.turn] or [0]
    return replace(name, text=f"Round {len(starts)} · turn {name.turn - starts[-1]}")
