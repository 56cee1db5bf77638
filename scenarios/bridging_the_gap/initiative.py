"""In the battle that follows, the raid's loser deploys first and its `victor` moves first."""

from engine.api import DEPLOYMENT, Game, Module, SideId
from engine.api.regiments import Precedence

initiative = Module("raid_initiative")


def _victor(game: Game) -> SideId:
    return SideId(game.role("victor"))


@initiative.adjusts(Precedence)
def the_victor_has_the_initiative(game: Game, _: Precedence) -> Precedence:
    return Precedence(deploys_first=game.opponent(_victor(game)), moves_first=_victor(game))


@initiative.during(DEPLOYMENT, order=-8)
async def recall_the_raid(game: Game) -> None:
    victor = _victor(game)
    rule = "gap.link-attacker" if victor == game.role("attacker") else "gap.link-defender"
    text = f"{game.side_name(victor)} won at the river, and so deploys second and moves first"
    game.record(rule, text, about=victor)
