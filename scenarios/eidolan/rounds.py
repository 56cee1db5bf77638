"""The run of the game: how many rounds, which is at night, and how each one ends."""

from dataclasses import replace

from engine.api import (
    D6,
    DEPLOYMENT,
    Ambience,
    Game,
    Memory,
    Module,
    Offer,
    Secret,
    Verdict,
    Whereabouts,
    finish,
    start_afresh,
)
from engine.api.squads import DAEMON, MUSTER, Night, Suffered, has, seize_initiative

from .books import Round, defenders, garrison, horde, in_play, soldiers, this_round

rounds = Module("rounds")

LENGTHS = (4, 5, 6)
NIGHT_FALLS_ON = {1: 6, 2: 4, 3: 1}
"""For each round, until there has been a night."""
QUIET_TURNS = 10


class Length(Secret, of=rounds):
    rounds: int


class NightRound(Memory, of=rounds):
    number: int


@rounds.during(MUSTER, order=-100)
async def choose_length(game: Game) -> None:
    """Lots are drawn for the choice on Enter, so that nobody can guess it."""
    if game.recall(Length) is not None:
        return
    drawn = game.draw_lot(LENGTHS)
    offers = [Offer(str(n), f"{n} rounds") for n in sorted(LENGTHS, key=lambda n: n != drawn)]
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
    needed = NIGHT_FALLS_ON.get(len(starts))
    if needed is not None and game.recall(NightRound) is None:
        if is_night := needed == 1 or game.roll(D6, f"night on {needed}+") >= needed:
            game.remember(NightRound(len(starts)))
        game.record("eidolan.night", "They come by night" if is_night else "They come by day")


@rounds.adjusts(Night)
def night_round(game: Game, night: Night) -> Night:
    dark = game.recall(NightRound)
    if dark is None or dark.number != this_round(game).number:
        return night
    return Night(True, lasts_all_game=game.option("night_lasts", "round") == "round")


@rounds.during(DEPLOYMENT, order=60)
async def first_turn(game: Game) -> None:
    if this_round(game).number == 1:
        game.then(seize_initiative)
    else:
        game.record("eidolan.first-turn", "The garrison has the first turn", about=garrison(game))


def end_round(game: Game, rule: str, why: str) -> None:
    """Every Daemon goes, whoever called it."""
    gone = [unit for unit in game.units() if has(game, unit, DAEMON) or unit.side == horde(game)]
    for unit in game.state.units.values():
        if unit.side == horde(game) or game.has_rule(unit, DAEMON):
            game.change(unit.id, models=(), fallen=(), statuses=(), whereabouts=Whereabouts.GONE)
    game.remember(replace(this_round(game), is_over=True))
    names = f": {', '.join(unit.name for unit in gone)} vanish" * bool(gone)
    game.record(rule, f"{why}, and the wave is banished{names}", about=garrison(game))
    start_afresh(game)


def is_stalemate(game: Game) -> bool:
    """Ask as a game turn begins."""
    if game.state.turn - this_round(game).last_blood <= QUIET_TURNS:
        return False
    end_round(game, "eidolan.victory", f"Nobody has been hurt for {QUIET_TURNS} turns")
    return True


@rounds.on(Suffered)
async def note_blood(game: Game, event: Suffered) -> None:
    game.remember(replace(this_round(game), last_blood=game.state.turn))


def is_butchered(game: Game) -> bool:
    if defenders(game) or not in_play(game, horde(game)):
        return False
    reason = f"no defender is left standing in round {this_round(game).number}"
    finish(game, Verdict(horde(game), reason, "eidolan.butchered"))
    return True


@rounds.scores
def who_holds(game: Game) -> Verdict:
    standing = sum(len(unit.models) for unit in defenders(game))
    in_hospital = len(soldiers(game, "hospital"))
    reason = f"{standing} standing" + f", {in_hospital} in hospital" * bool(in_hospital)
    return Verdict(garrison(game), reason, "eidolan.victory")


@rounds.adjusts(Ambience)
def tell_the_time(game: Game, ambience: Ambience) -> Ambience:
    now = this_round(game)
    turn = game.state.turn - (now.starts or (0,))[-1]
    name = f"Last round ({now.number})" if now.is_last else f"Round {max(now.number, 1)}"
    return replace(ambience, clock=f"{name} · turn {turn}" if turn and not now.is_over else name)
