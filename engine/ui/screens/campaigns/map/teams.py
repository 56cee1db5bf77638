"""Who fights for which team, and what beginning would do to even them."""

from functools import partial

from engine.campaigns.computers import rival
from engine.campaigns.map.entries import Appoint, Disband, Transfer
from engine.campaigns.map.state import Banner, Stage, Team, War
from engine.campaigns.map.teams import balance, can_change_teams
from engine.core.orders import counted
from engine.ui import theme
from engine.ui.screens.campaigns.face import Face, Page
from engine.ui.screens.campaigns.map.art.heraldry import LIVERIES
from engine.ui.screens.campaigns.map.cards import draw_head, draw_score
from engine.ui.screens.campaigns.map.choosing import choose_second_army
from engine.ui.screens.campaigns.map.words import about_army
from engine.ui.screens.campaigns.parts import draw_cards, small
from engine.ui.screens.campaigns.players import JoinForm
from engine.ui.widgets.buttons import Button, button_row
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import QUIET, SMALL

ROW = 46
EVENING = ", to even the teams"
REMARK = SMALL.coloured(theme.ACCENT)


class TeamsTab(Page[War]):
    title = "Teams"

    def __init__(self, face: Face[War]) -> None:
        super().__init__(face.desk)
        self._face = face

    def draw_page(self, column: Column) -> None:
        desk = self.desk
        if not desk.state.is_over:
            join = Button("Add a player…", lambda: desk.shell.open(JoinForm(self._face)))
            add = Button("Add a computer rival", lambda: desk.enter(rival(desk.campaign)))
            column.buttons("", [join, add])
        edges = {team: LIVERIES[team].bright.lerp(theme.CARD, 0.6) for team in Team}
        draw_cards(column, [(partial(self._draw_team, team), edges[team]) for team in Team])

    def _draw_team(self, team: Team, column: Column) -> None:
        war = self.desk.state
        armies = counted(len(war.armies_of(team)), "army", "armies")
        captain = f" · captain: {war.captains[team]}" if team in war.captains else ""
        draw_score(column.canvas, war, team, column.take(ROW, 6), armies + captain)
        for remark in self._evening(team):
            column.note(remark, REMARK)
        if not war.armies_of(team):
            column.note(f"Always for {team}: {', '.join(war.terms.allegiance[team])}.", QUIET)
        for player in war.members(team):
            for banner in war.led_by(player):
                self._draw_army(column, banner)

    def _evening(self, team: Team) -> list[str]:
        """What will be done for this team to make the numbers up, or what was."""
        war = self.desk.state
        if war.stage is not Stage.SIGN_UP:
            notes = (n.text for n in self.desk.campaign.log if n.text.endswith(EVENING))
            names = sorted(war.teams, key=len, reverse=True)
            about = {text: next(filter(text.startswith, names), "") for text in notes}
            return [f"{text}." for text, name in about.items() if war.teams.get(name) is team]
        moved, doubled, evened = balance(war)
        plans = [(name, f"{name} will come over from {team.enemy}.") for name in moved]
        plans += [(name, f"{name} will lead another army.") for name in doubled]
        return [f"To even the teams, {plan}" for name, plan in plans if evened.teams[name] is team]

    def _draw_army(self, column: Column, banner: Banner) -> None:
        canvas, war, line = column.canvas, self.desk.state, column.take(ROW, 4)
        if canvas.shows(line):
            tools = small([] if war.is_over else self._tools(banner))
            line.width = button_row(canvas, tools, line.inflate(0, 30 - ROW)) - line.left - 8
            draw_head(canvas, war, banner, line, about_army(war, banner))

    def _tools(self, banner: Banner) -> list[Button]:
        desk, war, player = self.desk, self.desk.state, banner.player
        is_signing_up = war.stage is Stage.SIGN_UP
        if banner is not war.led_by(player)[0]:
            disband = partial(desk.enter, Disband(army=banner.name))
            return [Button("Disband", disband)] * is_signing_up
        tools = []
        if is_signing_up and can_change_teams(war, player):
            cross = partial(desk.enter, Transfer(player=player, team=banner.team.enemy.value))
            arrow = "→" if banner.team is Team.ORDER else "←"
            tools.append(Button(arrow, cross, tip=f"Move {player} to {banner.team.enemy}."))
        second = partial(choose_second_army, desk, player)
        tools.append(Button("+ Army", second, tip=f"Give {player} another army."))
        if war.captains.get(banner.team) == player:
            return [*tools, Button("Captain", lambda: None, "chosen", tip=f"{player} is captain.")]
        appoint = partial(desk.enter, Appoint(player=player))
        return [*tools, Button("Captain", appoint, tip=f"Make {player} captain.")]
