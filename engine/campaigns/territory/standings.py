"""The league table, and each realm's holdings."""

from engine.campaigns.bulletin import Bulletin, Item, Panel
from engine.campaigns.territory.armies import levy_of
from engine.campaigns.territory.season import standing
from engine.campaigns.territory.state import League

COLUMNS = ("Player", "Army", "Territories", "Won", "Drawn", "Lost", "Points", "Grudges")


def ranked(league: League) -> list[str]:
    """The champion, then by territories and wins, with those who have retired last."""

    def place(player: str) -> tuple[bool, bool, tuple[int, int]]:
        is_playing = not league.players[player].is_retired
        return player == league.winner, is_playing, standing(league, player)

    return sorted(league.players, key=place, reverse=True)


def bulletin(league: League) -> Bulletin:
    players = ranked(league)
    rows = tuple(_row(league, player) for player in players)
    panels = tuple(_panel(league, player) for player in players)
    chart = f"Territory chart: {league.chart.title}. {league.chart.note}".strip()
    return Bulletin(_stage(league), COLUMNS, rows, "Realms", panels, footnote=chart)


def _stage(league: League) -> str:
    if league.is_over:
        return f"{league.winner} has won the campaign" if league.winner else "Over, with no winner"
    return league.when if league.is_closed else f"Week {league.week} of {league.weeks}"


def _army(league: League, name: str) -> str:
    player = league.players[name]
    remarks = ["cannot win"] * league.is_guest(name) + ["retired"] * player.is_retired
    return f"{player.people.name} ({', '.join(remarks)})" if remarks else player.people.name


def _row(league: League, player: str) -> tuple[str | int, ...]:
    realm = league.realms[player]
    winners = [battle.winner for battle in league.games[player] if battle.result is not None]
    won, drawn = winners.count(player), winners.count(None)
    grudges = ", ".join(f"{name} {points}" for name, points in realm.grudges.items())
    record = won, drawn, len(winners) - won - drawn
    return player, _army(league, player), len(realm.territories), *record, realm.points, grudges


def _panel(league: League, player: str) -> Panel:
    held = league.realms[player].territories
    items = (
        Item(territory.name, territory.effect, "Capital" if territory.is_capital else "")
        for territory in sorted(held, key=lambda each: (not each.is_capital, each.land.rolls))
    )
    played = ", played by the computer" * league.players[player].is_computer
    footer = levy_of(league, player).summary if held else "No territories yet."
    return Panel(player, f"{_army(league, player)}{played}", tuple(items), footer)
