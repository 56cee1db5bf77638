"""The island, with its banners to drag."""

from functools import partial
from math import dist, exp

import pygame
from pygame import FRect, Vector2

from engine.campaigns.map.hexes import Hex, Point
from engine.campaigns.map.island import Edge
from engine.campaigns.map.picture import picture_of
from engine.campaigns.map.state import Stage, Team, War
from engine.campaigns.questions import Choose
from engine.campaigns.refusals import Refused
from engine.ui import theme
from engine.ui.screens.campaigns.face import Face, Tab, draw_scrolling
from engine.ui.screens.campaigns.map import marks
from engine.ui.screens.campaigns.map.art.heraldry import banner_picture, boat_picture
from engine.ui.screens.campaigns.map.chart import (
    Chart,
    Standing,
    hex_under,
    standing_at,
    standings_of,
)
from engine.ui.screens.campaigns.map.ground import Ground
from engine.ui.screens.campaigns.map.hand import Hand
from engine.ui.screens.campaigns.map.margin import draw_news, draw_scores
from engine.ui.screens.campaigns.map.slider import Slider
from engine.ui.screens.campaigns.map.victory import draw_plaque
from engine.ui.screens.campaigns.map.words import about_hex, about_route
from engine.ui.screens.campaigns.parts import draw_rule_link, small
from engine.ui.widgets.buttons import RADIUS, Button, button_row
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.field import COMMAND
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.lettering import BODY, QUIET, SMALL

MARGIN_WIDTH, GUTTER, FOOT = 300, 16, 36
GLIDE, ARRIVED = 11, 0.02
"""How fast a banner closes on its place, each second, and how near is near enough."""
LIFT = 1.15
REFUSAL_WIDTH = 560
HOW_TO = "Drag a banner, or click it and then a hex."
LOOKING_BACK = "This is the past, where nothing can be moved."


class IslandTab(Tab[War]):
    title = "Island"

    def __init__(self, face: Face[War]) -> None:
        super().__init__(face.desk)
        self._face = face
        self.hand, self.slider = Hand(face.desk), Slider(face.desk)
        self.chart, self._ground = Chart(FRect(), 1), Ground()
        self.army: str | None = None
        """The one whose card is shown, unless the pointer is on another."""
        self._war = face.desk.state
        self._picture, self.standings = picture_of(self._war), standings_of(self._war)
        self._shown_at: dict[str, Point] = {}
        self._notice = FRect()
        self._shows_plaque = True

    def handle(self, event: pygame.Event) -> bool:
        if self.desk.state.stage is Stage.SIGN_UP:
            return False
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.slider.go_to()
            self._shows_plaque = not self.desk.state.is_over
            return self.hand.let_go()
        if event.type == pygame.KEYDOWN and event.key == pygame.K_z and event.mod & COMMAND:
            self.hand.take_back()
            return True
        if self.slider.handle(event):
            return True
        point = self.chart.point(self.desk.shell.pointer)
        if event.type == pygame.MOUSEMOTION:
            self.hand.move(point)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.hand.release(point)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.hand.let_go()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return point is not None and self._press(point)
        return False

    def _press(self, point: Point) -> bool:
        if self._notice.collidepoint(self.chart.spot(point)):
            return False
        self._catch_up()
        self._shows_plaque = not self.desk.state.is_over
        if (standing := standing_at(self.standings, point)) is not None:
            self.army = standing.banner.name
        if not self.slider.is_past and not self.desk.state.is_over:
            self.hand.press(self.standings, point)
        return True

    def tick(self, seconds: float) -> bool:
        self._catch_up()
        has_moved = self._ground.tick(seconds)
        for each in self.standings:
            name = each.banner.name
            if name != self.hand.dragged and (at := self._shown_at.get(name, each.at)) != each.at:
                x, y = Vector2(each.at).lerp(at, exp(-GLIDE * seconds))
                self._shown_at[name] = each.at if dist((x, y), each.at) < ARRIVED else (x, y)
                has_moved = True
        return has_moved

    def _catch_up(self) -> None:
        if (war := self.slider.war) is not self._war:
            army = self.hand.refused
            if war.turn != self._war.turn or war.banners.get(army) != self._war.banners.get(army):
                self.hand.refusal = None
            self._war, self._picture, self.standings = war, picture_of(war), standings_of(war)
            self._shows_plaque = not self.desk.state.is_over or (self._shows_plaque and war.is_over)

    def shows_the_log(self) -> bool:
        return True

    def draw(self, canvas: Canvas, room: FRect, focus: Focus) -> None:
        self._catch_up()
        if self._war.stage is Stage.SIGN_UP:
            canvas.text("The island is laid when the campaign begins.", QUIET, room, "centre")
            return
        sea = room.move_to(size=(room.width - MARGIN_WIDTH - GUTTER, room.height - FOOT))
        self.chart = Chart(sea, canvas.scale)
        point = None if canvas.pointer is None else self.chart.point(self.desk.shell.pointer)
        with canvas.within(sea):
            self._draw_island(canvas, point)
        if self._shows_plaque and self._war.winner is not None:
            draw_plaque(canvas, sea, self.desk, Team(self._war.winner))
        self._draw_foot(canvas, FRect(sea.left, sea.bottom + 6, sea.width, FOOT - 6), point)
        column = Column(canvas, focus, sea.right + GUTTER, MARGIN_WIDTH, room.top)
        draw_scores(column, self._war)
        self.slider.draw(column)
        under = None if self.hand.dragged else standing_at(self.standings, point)
        banner = under.banner if under else self._war.banners.get(self.army or "")
        news = partial(draw_news, self.desk, self._war, banner)
        draw_scrolling(canvas, column.take(room.bottom - column.top), focus, self.scroll, news)

    def _draw_island(self, canvas: Canvas, point: Point | None) -> None:
        chart, hand, is_past = self.chart, self.hand, self.slider.is_past
        reach, goal = ({}, None) if is_past else (hand.reach, self._goal(point))
        self._ground.draw(canvas, chart, self._war.island)
        marks.draw_camps(canvas, chart, self._picture)
        if reach and hand.dragged:
            marks.shade_all_but(canvas, chart, (*reach, self._war.banners[hand.dragged].hex))
        for place, route in reach.items():
            marks.light_hex(canvas, chart, place, marks.colour_for(route), place == goal)
        for place in () if is_past else self._places_in_question(point):
            marks.light_hex(canvas, chart, place, theme.ACCENT, is_bold=True)
        marks.draw_marches(canvas, chart, self._picture)
        banner = None if is_past else self._war.banners.get(hand.army or "")
        if banner is not None and banner.hex is not None and goal is not None and goal in reach:
            path = [step.centre for step in (banner.hex, *reach[goal].path)]
            marks.draw_trail(canvas, chart, path, theme.INK)
        is_astray = hand.dragged and point and goal not in reach and banner and goal != banner.hex
        if is_astray and goal is not None:
            marks.light_hex(canvas, chart, goal, theme.ILLEGAL, is_bold=True)
        for each in self.standings:
            self._draw_banner(canvas, each, each.banner is banner)
        marks.draw_tokens(canvas, chart, self._war)
        marks.draw_clashes(canvas, chart, self._picture)
        marks.draw_costs(canvas, chart, reach)
        for each in (each for each in self.standings if each.banner.name == hand.dragged):
            self._shown_at[each.banner.name] = point or self._shown_at[each.banner.name]
            self._draw_flag(canvas, each._replace(size=LIFT), is_lit=True)
        if banner is not None and goal is not None and goal in reach and goal == hex_under(point):
            text, colour = (
                about_route(self._war, banner, reach[goal]),
                marks.colour_for(reach[goal]),
            )
            marks.draw_caption(canvas, chart, text, goal.centre, colour)
        elif is_astray and point and (why := hand.objection(hand.dragged or "", goal)):
            marks.draw_caption(canvas, chart, why.reason, point, theme.ILLEGAL)
        self._notice = FRect() if hand.refusal is None else self._draw_refusal(canvas, hand.refusal)

    def _goal(self, point: Point | None) -> Hex | None:
        """Where a drop or a click would put the banner or, failing that, where Enter would."""
        place, question = hex_under(point), self.desk.agenda.current
        under = standing_at(self.standings, point)
        would_take_up = under is not None and under.banner.name in self.hand.orders
        if self.hand.dragged or (place in self.hand.reach and not would_take_up):
            return place
        keys = self._face.marked(question) if isinstance(question, Choose) else ()
        return next((place for place in self.hand.reach if str(place) in keys), None)

    def _places_in_question(self, point: Point | None) -> tuple[Hex, ...]:
        """The camps that would be picked, or where the waiting battle is."""
        war, question = self._war, self.desk.agenda.current
        if war.stage is Stage.CAMPS and isinstance(question, Choose):
            edges = [edge for edge in Edge if hex_under(point) in edge.camps]
            edges += [edge for edge in Edge if edge.value in self._face.marked(question)]
            return edges[0].camps if edges else ()
        if question is None:
            return ()
        paired = (each.hex for each in self._picture.tiles)
        fought = (clash.hex for clash in self._picture.clashes if clash.battle == question.battle)
        return *fought, *(place for place in paired if question.topic == f"pair-{place}".lower())

    def _draw_banner(self, canvas: Canvas, standing: Standing, is_lit: bool) -> None:
        """Off the map, it stands in a boat."""
        self._shown_at.setdefault(standing.banner.name, standing.at)
        if standing.banner.hex is None:
            (x, y), size = standing.at, standing.size
            boat = boat_picture(round(size * self.chart.zoom))
            canvas.picture(boat, self.chart.spot((x, y + 0.55 * size)))
        if standing.banner.name != self.hand.dragged:
            self._draw_flag(canvas, standing, is_lit)

    def _draw_flag(self, canvas: Canvas, standing: Standing, is_lit: bool) -> None:
        banner, zoom = standing.banner, round(standing.size * self.chart.zoom)
        flag = banner_picture(banner.team, standing.letters, zoom, len(banner.honours), is_lit)
        canvas.picture(flag, self.chart.spot(self._shown_at[banner.name]))

    def _draw_refusal(self, canvas: Canvas, refusal: Refused) -> FRect:
        """At the end of the chart that is away from the pointer."""
        sea, width = self.chart.rect.inflate(0, -20), REFUSAL_WIDTH - 32
        rect = FRect(0, 0, REFUSAL_WIDTH, canvas.height(refusal.reason, BODY, width) + 44)
        if self._notice:
            rect.center = self._notice.center
        elif canvas.pointer is not None and canvas.pointer[1] > sea.centery:
            rect.midtop = sea.midtop
        else:
            rect.midbottom = sea.midbottom
        canvas.box(rect, theme.GROUND, RADIUS, theme.ILLEGAL)
        top = canvas.paragraph(refusal.reason, BODY, (rect.left + 16, rect.top + 10), width)
        draw_rule_link(canvas, self.desk, refusal.rule, FRect(rect.left + 16, top + 2, width, 22))
        return rect

    def _draw_foot(self, canvas: Canvas, line: FRect, point: Point | None) -> None:
        line.width = button_row(canvas, small(self._tools()), line) - line.left - 8
        if (place := hex_under(point)) is not None:
            canvas.text(about_hex(self._war, place), SMALL, line)
        elif self.slider.is_past:
            canvas.text(LOOKING_BACK, SMALL.coloured(theme.ACCENT), line)
        elif self.hand.army is not None:
            canvas.text(HOW_TO, SMALL, line)

    def _tools(self) -> list[Button]:
        if self.slider.is_past:
            return [Button("Back to the present", self.slider.go_to)]
        hand, tools = self.hand, []
        if hand.last_placing is not None:
            tools.append(Button("Take back", hand.take_back, key_name="Ctrl Z"))
        if (army := hand.army) in hand.orders and army and self._war.banners[army].hex is not None:
            tools.append(Button("Hold", partial(hand.hold, army), key=pygame.K_h, key_name="H"))
        return tools
