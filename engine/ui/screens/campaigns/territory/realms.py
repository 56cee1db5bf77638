"""Each realm's territories, and the army that they allow."""

from functools import partial

import pygame
from pygame import FRect

from engine.armies.limits import BASE_ARMY
from engine.campaigns.territory.armies import bonus_of, bonuses_in_use, levy_of
from engine.campaigns.territory.standings import ranked
from engine.campaigns.territory.state import League, Stage, without
from engine.campaigns.territory.steps import muster_of
from engine.core.orders import counted
from engine.rules.regiments.league.limits import Bonus, LeagueArmy
from engine.ui import theme
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.face import Tab, draw_scrolling
from engine.ui.screens.campaigns.mustering import build_list
from engine.ui.screens.campaigns.parts import draw_badge, draw_rule_link
from engine.ui.screens.campaigns.territory.cards import draw_emblem, draw_territories, in_order
from engine.ui.widgets.buttons import RADIUS, Button, flow
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.lettering import HEADING, QUIET, SMALL, Style
from engine.ui.widgets.rows import draw_plate
from engine.ui.widgets.scroll import Scroll

LIST_WIDTH, GUTTER = 270, 28
ROW, SMALL_EMBLEM = 72, 24
TILES_ABREAST, TILE_HEIGHT, TILE_GAP = 5, 60, 6
_NAME = Style("bold", 16)
_FIGURE = Style("bold", 21)


class RealmsTab(Tab[League]):
    title = "Realms"

    def __init__(self, desk: Desk[League]) -> None:
        super().__init__(desk)
        self.player: str | None = None
        self._list = Scroll()

    def handle(self, event: pygame.Event) -> bool:
        return self._list.handle(event, self.desk.shell.pointer)

    def draw(self, canvas: Canvas, room: FRect, focus: Focus) -> None:
        if not (players := ranked(self.desk.state)):
            canvas.paragraph("Nobody has signed up yet.", QUIET, room.topleft, room.width)
            return
        shown = self.player if self.player is not None and self.player in players else players[0]
        rows = partial(self._draw_list, players, shown)
        draw_scrolling(canvas, room.move_to(width=LIST_WIDTH), focus, self._list, rows)
        view = room.move(LIST_WIDTH + GUTTER, 0).clip(room)
        draw_scrolling(canvas, view, focus, self.scroll, partial(self._draw_realm, shown))

    def _show(self, player: str) -> None:
        self.player, self.scroll.offset = player, 0

    def _draw_list(self, players: list[str], shown: str, column: Column) -> None:
        canvas, league = column.canvas, self.desk.state
        for player in players:
            rect, held = column.take(ROW, 6), in_order(league.realms[player].territories)
            draw_plate(canvas, rect, player == shown)
            canvas.add(Control(f"{player}'s realm", rect, partial(self._show, player)))
            line = FRect(rect.left + 12, rect.top + 7, rect.width - 24, 26)
            emblem = FRect(line.left + 2, line.bottom + 6, SMALL_EMBLEM, SMALL_EMBLEM)
            for territory in held[: int(line.width // (SMALL_EMBLEM + 5))]:
                draw_emblem(canvas, emblem, territory)
                canvas.explain(emblem, territory.label)
                emblem = emblem.move(SMALL_EMBLEM + 5, 0)
            line.width -= canvas.text(str(len(held)), _NAME, line, "right").width + 8
            canvas.text(player, _NAME, draw_badge(canvas, league, player, line))

    def _draw_realm(self, player: str, column: Column) -> None:
        canvas, league = column.canvas, self.desk.state
        realm, line = league.realms[player], column.take(36, 2)
        if realm.territories and not league.is_over:
            build = Button("Build a list…", partial(self._build, player), size=14)
            build.draw(canvas, line.move(line.width - 130, 0).clip(line))
        line.width -= 140
        canvas.text(player, HEADING, draw_badge(canvas, league, player, line))
        panel = next(each for each in self.desk.campaign.bulletin.panels if each.title == player)
        grudges = ", ".join(f"{name} {points}" for name, points in realm.grudges.items())
        about = (
            panel.subtitle,
            counted(realm.points, "Campaign Point"),
            grudges and f"grudges: {grudges}",
        )
        column.note(" · ".join(filter(None, about)), QUIET)
        if not realm.territories:
            column.note("No territories yet.", QUIET)
            return
        held, used = in_order(realm.territories), list(bonuses_in_use(league, player))
        marks = []
        for territory in held:
            marks.append("Idle" * bool(territory.bonus.gifts and territory not in used))
            used = [*without(used, [territory])] if territory in used else used
        draw_territories(column, held, marks)
        column.rubric("The army that it may field")
        draw_limits(column, league, player)
        draw_rule_link(canvas, self.desk, levy_of(league, player).rule, column.take(20), "Rule: ")

    def _build(self, player: str) -> None:
        """With a battle in hand, saving also hands the list in."""
        league = self.desk.state
        contest = league.contest_of(player)
        is_due = contest is not None and contest.stage is Stage.BATTLE
        build_list(self.desk, muster_of(league, contest, player), hands_in=is_due)


def allowances(bonus: Bonus) -> dict[str, float]:
    either = bonus.machines_or_skirmishers
    characters = bonus.heroes + bonus.hero_wizards + bonus.wizards
    return {
        "Points": LeagueArmy(bonus).points,
        "Characters": BASE_ARMY.characters + characters,
        "Battle standard": bonus.battle_standards,
        "Special units": BASE_ARMY.special + bonus.special,
        "Rare units": BASE_ARMY.rare + bonus.rare,
        "War machines": BASE_ARMY.machines + bonus.machines + either,
        "Monsters": BASE_ARMY.monsters + bonus.monsters,
        "Skirmishers": BASE_ARMY.skirmishers + bonus.skirmishers + either,
        "Magic items": BASE_ARMY.items + len(bonus.items),
        "Item points": BASE_ARMY.item_points + sum(bonus.items),
    }


def draw_limits(column: Column, league: League, player: str) -> None:
    """The most of each thing. What a territory has raised is green."""
    canvas, contest = column.canvas, league.contest_of(player)
    if contest is None or contest.war_size is None:
        base, allowed = allowances(Bonus()), allowances(bonus_of(league, player))
        width = (column.width + TILE_GAP) / TILES_ABREAST - TILE_GAP
        at = column.left, column.top
        tiles = flow([width] * len(allowed), at, column.width + 1, TILE_HEIGHT, TILE_GAP)
        for (name, most), tile in zip(allowed.items(), tiles, strict=True):
            style = _FIGURE.coloured(theme.LEGAL) if most > base[name] else _FIGURE
            canvas.box(tile, theme.CARD, RADIUS)
            canvas.text(f"{most:,.0f}", style, tile.move(0, -10), "centre")
            canvas.text(name, SMALL, tile.move(0, 14), "centre")
        column.top = tiles[-1].bottom + 10
    column.note(levy_of(league, player).summary, QUIET)
