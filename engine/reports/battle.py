"""The battle report: one page that tells a game, finished or not."""

from typing import NamedTuple

from engine.core.battles import result_of
from engine.core.game import Game
from engine.core.match import Match
from engine.core.units import SideId
from engine.reports.chapters import Chapter, chapters_of, public_game
from engine.reports.choices import choices_of
from engine.reports.drawing import terrain_key
from engine.reports.losses import tallies_of
from engine.reports.luck import luck_in
from engine.reports.pages import render_page
from engine.reports.story import Passage, faces_of, full_log, story_of
from engine.reports.turn_map import TurnMap, drawn_map, side_styles, turn_map


class Telling(NamedTuple):
    """One player's turn, or the setting up."""

    side: SideId | None
    map: TurnMap | None
    story: list[Passage]
    log: list[Passage]


class Turn(NamedTuple):
    title: str
    tellings: list[Telling]


def battle_report(match: Match) -> str:
    """A page of HTML that needs no other file, and gives away no secret and no dice to come."""
    game, turns = public_game(match, match.state), _turns(match)
    sides = match.setup.scenario.sides
    maps = [telling.map for turn in turns for telling in turn.tellings if telling.map]
    return render_page(
        "battle.html",
        match.setup.scenario.title,
        setup=match.setup,
        sides=sides,
        styles=side_styles(game),
        is_over=match.state.verdict is not None,
        has_begun=match.state.turn > 0,
        result=result_of(game),
        choices=choices_of(match.setup),
        turns=turns,
        bare_table=None if maps else drawn_map(game),
        terrain=terrain_key(game.table.features),
        ways={style for each in maps for arrow in each.arrows for style in arrow.style.split()},
        tallies={side: tallies_of(game, side) for side in sides},
        faces=faces_of,
        luck=luck_in(game, match.log),
    )


def _turns(match: Match) -> list[Turn]:
    turns: list[Turn] = []
    for chapter in chapters_of(match):
        if not turns or turns[-1].title != chapter.title:
            turns.append(Turn(chapter.title, []))
        turns[-1].tellings.append(_telling(public_game(match, chapter.beats[-1].after), chapter))
    return turns


def _telling(game: Game, chapter: Chapter) -> Telling:
    story, log = story_of(game, chapter), full_log(game, chapter)
    return Telling(chapter.side, turn_map(game, chapter), story, log)
