"""How the teams stand, and what each army holds."""

from engine.campaigns.bulletin import Bulletin, Item, Panel
from engine.campaigns.map.drawing import island_svg, island_text
from engine.campaigns.map.honours import describe
from engine.campaigns.map.state import Banner, Stage, Team, War
from engine.core.orders import counted

COLUMNS = ("Army", "People", "Team", "Hex", "Won", "Drawn", "Lost", "Honours", "Items")
STAGES = {
    Stage.SIGN_UP: "Signing up",
    Stage.ROLL_OFF: "The roll-off",
    Stage.CAMPS: "Picking camps",
    Stage.DEPLOYMENT: "Deployment",
}


def record(war: War, army: str) -> tuple[int, int, int]:
    """Won, drawn and lost, on the map."""
    fought = (b for b in war.fought if army in b.sides and not war.meetings[b.id].is_friendly)
    winners = [battle.winner for battle in fought]
    won, drawn = winners.count(army), winners.count(None)
    return won, drawn, len(winners) - won - drawn


def ranked(war: War) -> list[Banner]:
    """The leading team first, and in each the armies with most wins."""
    leads = {t: (t == war.winner, len(war.camps_of(t)), war.victories(t), t) for t in Team}
    return sorted(
        war.banners.values(), key=lambda b: (leads[b.team], record(war, b.name)[:2]), reverse=True
    )


def bulletin(war: War) -> Bulletin:
    banners, is_laid = ranked(war), war.stage is not Stage.SIGN_UP
    rows = tuple(_row(war, banner) for banner in banners)
    panels = (*(_team(war, team) for team in Team), *(_army(war, banner) for banner in banners))
    drawing, sketch = (island_svg(war), island_text(war)) if is_laid else ("", "")
    return Bulletin(
        stage_of(war), COLUMNS, rows, "Teams and armies", panels, drawing, sketch=sketch
    )


def stage_of(war: War) -> str:
    if war.is_over:
        return f"{war.winner} has won the campaign"
    doing = f"{war.mover} moves" if war.stage is Stage.MOVES else f"{war.mover} has moved"
    return STAGES.get(war.stage) or f"Turn {war.turn} of {war.turn_cap}: {doing}"


def _row(war: War, banner: Banner) -> tuple[str | int, ...]:
    who = banner.name, banner.people.name, banner.team.value, str(banner.hex or "")
    return *who, *record(war, banner.name), len(banner.honours), len(banner.prizes)


def _team(war: War, team: Team) -> Panel:
    camps = [Item(f"Camp at {place}", "stands") for place in war.camps_of(team)]
    camps += [Item(f"Ashes at {place}", "fallen") for place, t in war.burnt.items() if t is team]
    captain = f"Captain: {war.captains[team]}" if team in war.captains else "No players"
    armies = counted(len(war.armies_of(team)), "army", "armies")
    victories = counted(war.victories(team), "victory", "victories")
    return Panel(team.value, captain, tuple(camps), f"{armies}, and {victories}.")


def _army(war: War, banner: Banner) -> Panel:
    items = [Item(honour.bearer, honour.boon.effect, "Honour") for honour in banner.honours]
    items += [Item(prize.item, f"borne by {prize.bearer}", "Won") for prize in banner.prizes]
    items += [Item("To be placed", describe(banner.honour_due))] if banner.honour_due else []
    items += [Item(name, "for good", "Gone") for name in war.fallen.get(banner.player, ())]
    leader = "" if banner.player == banner.name else f", led by {banner.player}"
    played = ", played by the computer" * war.players[banner.player].is_computer
    where = f"At {banner.hex}." if banner.hex else "Off the map."
    kept = "It keeps its list." if banner.keeps_its_list else "It may write a new list."
    subtitle = f"{banner.people.name}, for {banner.team}{leader}{played}"
    return Panel(banner.name, subtitle, tuple(items), f"{where} {kept}")
