"""A challenge, step by step from its kind to its spoils, and the campaign's winner."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from engine.campaigns.register import outcome_of
from engine.campaigns.territory.armies import bonuses_in_use, levy_of
from engine.campaigns.territory.state import Clash, Contest, League, Stage, Territory
from engine.campaigns.territory.steps import muster_of
from engine.core.orders import counted
from engine.ui import theme
from engine.ui.screens.campaigns.face import Page
from engine.ui.screens.campaigns.mustering import build_list, choose_list
from engine.ui.screens.campaigns.parts import (
    INSET,
    colour_of,
    draw_badge,
    draw_cards,
    draw_note,
    draw_rule_link,
)
from engine.ui.screens.campaigns.territory.cards import draw_emblem, draw_territories, in_order
from engine.ui.widgets.buttons import EDGE, FAINT, RADIUS, flow
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, TITLE, Style

STEPS = ("Challenge", "Spies", "Stakes", "Bonuses and lists", "Battle", "Spoils")
STEP_AT = {
    Stage.ESCALATION: "Challenge",
    Stage.SPIES: "Spies",
    Stage.STAKES: "Stakes",
    Stage.BATTLE: "Battle",
    Stage.SWAP: "Spoils",
    Stage.SPOILS: "Spoils",
}
DOT, SMALL_EMBLEM = 26, 34
SPIES_WIDTH = 170
_STEP = Style("bold", 14)
_WINNER = Style("title", 56, theme.ACCENT)


class ChallengeTab(Page[League]):
    title = "Challenge"

    def shows_the_log(self) -> bool:
        """The story of the challenge ends with the latest note, unless that is about another."""
        contest, log = self._contest(), self.desk.campaign.log
        if not log or log[-1].battle is None:
            return self.desk.state.is_over
        return contest is None or contest.id == log[-1].battle

    def draw_page(self, column: Column) -> None:
        league, contest = self.desk.state, self._contest()
        if league.is_over:
            self._draw_winner(column, league)
        elif contest is None:
            self._draw_aftermath(column, league)
        else:
            self._draw_contest(column, league, contest)

    def _contest(self) -> Contest | None:
        """The one that is being asked about, or else the oldest."""
        contests, question = self.desk.state.contests, self.desk.agenda.current
        oldest = next(iter(contests.values()), None)
        return oldest if question is None else contests.get(question.battle or "", oldest)

    def _draw_aftermath(self, column: Column, league: League) -> None:
        """Of the battle that was settled last."""
        told = (note.battle or "" for note in reversed(self.desk.campaign.log))
        battle = next((league.battles[each] for each in told if each in league.battles), None)
        title = "No challenge is in hand" if battle is None else outcome_of(battle)
        column.canvas.text(title, TITLE, column.take(44, 6))
        column.note("The next challenge will be led through its steps here.", QUIET)
        self._draw_story(column, None if battle is None else battle.id)

    def _draw_contest(self, column: Column, league: League, contest: Contest) -> None:
        canvas, battle, line = column.canvas, league.battles[contest.id], column.take(44, 6)
        title = canvas.text(
            "The final" if contest.clash is Clash.FINAL else contest.clash, TITLE, line
        )
        about = f"Battle {battle.id} · {outcome_of(battle)}"
        canvas.text(about, QUIET, line.move(title.width + 20, 5).clip(line))
        steps = [s for s in STEPS if contest.clash.stakes or s not in ("Stakes", "Spoils")]
        _draw_steps(canvas, column.take(DOT, 16), steps, steps.index(self._step(contest)))
        cards = []
        for player in contest.players:
            own = colour_of(league, player).lerp(theme.CARD, 0.55)
            draw = partial(self._draw_side, league, contest, player)
            cards.append((draw, theme.ACCENT if player == battle.winner else own))
        draw_cards(column, cards)
        if contest.rolled:
            column.rubric("Rolled for the spoils")
            draw_territories(column, contest.rolled)
        self._draw_story(column, contest.id)

    def _step(self, contest: Contest) -> str:
        question = self.desk.agenda.current
        is_asked = question is not None and question.battle == contest.id
        is_mustering = is_asked and question is not None and question.topic in ("bonuses", "list")
        return "Bonuses and lists" if is_mustering else STEP_AT[contest.stage]

    def _draw_side(self, league: League, contest: Contest, player: str, column: Column) -> None:
        canvas, realm, line = column.canvas, league.realms[player], column.take(34, 2)
        name = line.move_to(width=line.width - SPIES_WIDTH * (player in contest.spying))
        canvas.text(player, HEADING, draw_badge(canvas, league, player, name))
        size = counted(len(realm.territories), "territory", "territories")
        grudge = realm.grudges.get(contest.opponent(player))
        about = f"{league.players[player].people.name} · {size}"
        column.note(f"{about} · a grudge of {grudge}" if grudge else about, QUIET)
        if (spying := contest.spying.get(player)) is not None:
            draw_rule_link(
                canvas, self.desk, spying.rule, line.move(line.width - SPIES_WIDTH, 0).clip(line)
            )
        if contest.clash.stakes:
            column.top -= 8
            column.rubric("At stake")
            if player in contest.stakes:
                draw_territories(column, contest.stakes[player], fills=True)
            else:
                _draw_vacancy(canvas, column.take(84, 8))
        if contest.stage <= Stage.BATTLE:
            self._draw_army(column, league, contest, player)

    def _draw_army(self, column: Column, league: League, contest: Contest, player: str) -> None:
        column.rubric("The army")
        _draw_emblems(column, in_order(bonuses_in_use(league, player)))
        column.note(levy_of(league, player).summary, QUIET)
        if (army := contest.lists.get(player)) is not None:
            listed = f"Handed in: {army.name}, {army.points:,g} points."
            column.note(listed, QUIET.coloured(theme.LEGAL))
        if contest.stage is Stage.BATTLE and army and not league.players[player].is_computer:
            muster = muster_of(league, contest, player)
            build = chip("Build another…", False, partial(build_list, self.desk, muster))
            choose = chip("Choose another…", False, partial(choose_list, self.desk, muster))
            column.buttons("", [build, choose])

    def _draw_story(self, column: Column, battle: str | None) -> None:
        if battle is not None:
            column.rubric("What has happened")
            for note in (note for note in self.desk.campaign.log if note.battle == battle):
                draw_note(column, self.desk, note)

    def _draw_winner(self, column: Column, league: League) -> None:
        canvas, winner = column.canvas, league.winner
        banner = column.take(190, INSET)
        canvas.box(banner, theme.CARD.lerp(theme.ACCENT, 0.07), RADIUS, theme.ACCENT)
        line = FRect(banner.left + INSET, banner.top + 22, banner.width - 2 * INSET, 26)
        canvas.text(league.charter.title, QUIET._replace(size=18), line, "centre")
        canvas.text(winner or "No winner", _WINNER, line.move(0, 56), "centre")
        canvas.text(f"{self.desk.campaign.log[-1].text}.", BODY, line.move(0, 116), "centre")
        if winner is not None:
            draw_territories(column, in_order(league.realms[winner].territories))
        finals = (battle.id for battle in league.fought if battle.title == Clash.FINAL)
        self._draw_story(column, next(finals, None))


def _draw_steps(canvas: Canvas, line: FRect, steps: Sequence[str], now: int) -> None:
    widths = [DOT + 8 + canvas.width(step, _STEP) for step in steps]
    left, gap = line.left, (line.width - sum(widths)) / (len(steps) - 1)
    for index, (step, width) in enumerate(zip(steps, widths, strict=True)):
        colour = theme.LEGAL if index < now else theme.ACCENT if index == now else FAINT
        canvas.box(dot := FRect(left, line.top, DOT, DOT), colour, DOT / 2)
        canvas.text(
            "✓" if index < now else str(index + 1), _STEP.coloured(theme.GROUND), dot, "centre"
        )
        canvas.text(step, _STEP.coloured(colour), FRect(dot.right + 8, line.top, width, DOT))
        if index:
            link = FRect(left - gap + 12, line.centery - 1, gap - 24, 2)
            canvas.box(link, theme.LEGAL if index <= now else EDGE)
        left += width + gap


def _draw_vacancy(canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, theme.PANEL, RADIUS, EDGE)
    canvas.text("Not yet named", QUIET, rect, "centre")


def _draw_emblems(column: Column, territories: Sequence[Territory]) -> None:
    at, sizes = (column.left + 2, column.top + 2), [SMALL_EMBLEM] * len(territories)
    rects = flow(sizes, at, column.width, SMALL_EMBLEM, 8)
    for territory, rect in zip(territories, rects, strict=True):
        draw_emblem(column.canvas, rect, territory)
        column.canvas.explain(rect, f"{territory.label}: {territory.effect}")
        column.top = rect.bottom + 8
