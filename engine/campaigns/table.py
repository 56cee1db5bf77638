"""Taking a campaign's battle to the table, and bringing its result back."""

import json
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

from engine.bots.players import HUMAN, PEOPLE, TACTICIAN, bot_answer
from engine.campaigns.entries import Result
from engine.campaigns.journal import Campaign
from engine.campaigns.ledger import Ledger, campaigns_folder, open_ledger
from engine.campaigns.picker import pick_for
from engine.campaigns.questions import Fight, Muster
from engine.campaigns.refusals import RESULTS, Refused
from engine.campaigns.register import unreported
from engine.campaigns.sides import sides_of
from engine.core.battles import result_of
from engine.core.branching import lineage
from engine.errors import BadInput
from engine.storage.files import is_file, read_bytes
from engine.storage.glancing import summary_in
from engine.storage.posting import correspondent
from engine.storage.save_format import Unusable, read_save
from engine.storage.save_list import list_saves, saves_in
from engine.storage.saves import OnChange, goes_further, load_game, save_game
from engine.storage.sitting import FRESH_SEEDS, Sitting, start_battle

BATTLES = "-battles"
"""Ends the name of the folder beside a campaign."""
NETWORK_SHARE = "\\\\"
"""A save is never followed to one, since a stranger may have written it."""


class Progress(Enum):
    UNPLAYED = auto()
    BEGUN = auto()
    OVER = auto()


def fight_for(campaign: Campaign[Any], battle_id: str) -> Fight:
    battle = unreported(campaign.state, battle_id)
    waiting = [question for question in campaign.questions if question.battle == battle.id]
    for question in waiting:
        if isinstance(question, Fight):
            return question
    first = "".join(f" {q.who or 'The umpire'}: {q.prompt}" for q in waiting[:1])
    raise Refused(RESULTS, f"{battle.id} is not ready to be fought.{first}")


def battle_file(ledger: Ledger[Any], battle_id: str) -> Path | None:
    """Named after the battle's set-up too, so that a strike-out never revives the wrong game."""
    if ledger.path is None:
        return None
    fight = fight_for(ledger.campaign, battle_id)
    # Without its defaults, so that a field added by a later release leaves the name as it is.
    setup = fight.setup().model_dump(mode="json", exclude_defaults=True)
    terms = json.dumps([ledger.campaign.state.charter.seed, setup], sort_keys=True)
    name = f"{fight.battle}-{sha256(terms.encode()).hexdigest()[:8]}.json"
    return ledger.path.with_name(f"{ledger.path.stem}{BATTLES}") / name


def kept_at(ledger: Ledger[Any], battle_id: str) -> Path | None:
    """None for a battle that is reported, or not yet set up."""
    try:
        return battle_file(ledger, battle_id)
    except Refused:
        return None


def autosave_slot(ledger: Ledger[Any], battle_id: str) -> str | None:
    file = kept_at(ledger, battle_id)
    return None if file is None else _slot(file)


def _slot(file: Path) -> str:
    return sha256(file.name.encode()).hexdigest()[:8]


def progress_of(ledger: Ledger[Any], battle_id: str) -> Progress:
    if (file := kept_at(ledger, battle_id)) is None or not is_file(file):
        return Progress.UNPLAYED
    with suppress(Unusable, BadInput):
        if summary_in(file).finished:
            return Progress.OVER
    return Progress.BEGUN


def rejoin(sitting: Sitting) -> None:
    """Give an opened save back to its campaign, if that still waits for this very battle."""
    for file in _places_of(sitting) if sitting.campaign is None else ():
        if file.drive.startswith(NETWORK_SHARE) or not file.parent.name.endswith(BATTLES):
            continue
        stem, name = file.parent.name.removesuffix(BATTLES), file.name.removesuffix(".bak")
        with suppress(BadInput, OSError, ValueError):
            for path in sorted(p for p in file.parent.parent.iterdir() if p.stem == stem):
                with suppress(BadInput):
                    kept = kept_at(open_ledger(path), name.rpartition("-")[0])
                    if kept is not None and kept.name == name:
                        if not _is_an_old_letter(sitting, kept):
                            _attach(sitting, path, kept)
                        return


def _is_an_old_letter(sitting: Sitting, file: Path) -> bool:
    """Opening the wrong one of an opponent's files must not wind the battle back."""
    return correspondent(sitting.players) is not None and goes_further(file, sitting.match)


def _places_of(sitting: Sitting) -> Iterator[Path]:
    """A file from an opponent names no place on this computer, but its earlier saves here do."""
    yield from sitting.origins
    if correspondent(sitting.players) is None:
        return
    match = sitting.match
    game = match.setup.seed, lineage(match.log).branch
    for save in (*saves_in(campaigns_folder(), f"*{BATTLES}/*.json"), *list_saves()):
        if (save.seed, save.branch) == game:
            with suppress(Unusable, BadInput):
                earlier = read_save(read_bytes(save.path))
                if earlier.setup.model_dump() == match.setup.model_dump():
                    yield from (save.path, Path(earlier.kept_at))


def _attach(sitting: Sitting, campaign: Path, file: Path) -> None:
    sitting.campaign, sitting.file, sitting.slot = campaign, file, _slot(file)


def sit_down(
    ledger: Ledger[Any], battle_id: str, afresh: bool = False, on_change: OnChange | None = None
) -> Sitting:
    """The battle where it was left, or from its start. The computer picks any missing list.

    Its autosaves go beside the campaign. When it ends, enter `result_from` it.
    """
    fight = fight_for(ledger.campaign, battle_id)
    campaign = ledger.campaign
    for question in campaign.questions:
        if isinstance(question, Muster) and question.battle == fight.battle:
            campaign = campaign.enter(question.entry_for(pick_for(question)))
    if campaign is not ledger.campaign:
        ledger.keep(campaign)
    setup, file = fight_for(campaign, battle_id).setup(), battle_file(ledger, battle_id)
    if file is not None and is_file(file) and not afresh:
        sitting = load_game(file, on_change)
    else:
        seed = Random(f"{campaign.state.charter.seed}/{fight.battle}").randrange(FRESH_SEEDS)
        sitting = start_battle(setup, seed)
    seats = zip(sides_of(setup), fight.commanders, strict=True)
    for side, name in () if sitting.match.decision is None else seats:
        if not campaign.state.player(name).is_computer:
            if sitting.players[side] not in PEOPLE:
                sitting.players[side] = HUMAN
        elif sitting.players[side] in PEOPLE:
            sitting.players[side] = TACTICIAN
    if file is not None and ledger.path is not None:
        _attach(sitting, ledger.path, file)
        save_game(sitting, file)
    return sitting


def result_from(campaign: Campaign[Any], battle_id: str, sitting: Sitting) -> Result:
    battle, game = campaign.state.battle(battle_id), sitting.match.game
    if game.state.verdict is None:
        raise Refused(RESULTS, f"{battle.id} is not over yet.")
    result, names = result_of(game), dict(zip(game.setup.armies, battle.sides, strict=True))
    return Result(
        battle=battle.id,
        winner=None if result.verdict.winner is None else names[result.verdict.winner],
        scores={names[side]: max(score, 0) for side, score in result.scores.items()},
        lost={names[side]: units for side, units in result.lost.items()},
        how="played" if HUMAN in sitting.players.values() else "computer",
    )


def fight_by_computer(ledger: Ledger[Any], battle_id: str) -> Result:
    """Play both sides to the end, from where the battle was left. The result is not yet entered."""
    sitting = sit_down(ledger, battle_id)
    match = sitting.match
    if match.decision is not None:
        sitting.players = dict.fromkeys(sitting.players, TACTICIAN)
    while match.decision is not None:
        match.answer(bot_answer(TACTICIAN, match))
    if sitting.file is not None:
        save_game(sitting, sitting.file)
    return result_from(ledger.campaign, battle_id, sitting)
