"""Each side deploys in the zone that has its name."""

from dataclasses import replace

from engine.api import DEPLOYMENT, Game, Module
from engine.api.skirmish import DeploymentArea, deploy_force

camp = Module("camp")


@camp.during(DEPLOYMENT)
async def pitch_camp(game: Game) -> None:
    for side in game.setup.scenario.sides:
        game.then(deploy_force, side, "skirmish.forces", "Anywhere in your zone.", False)


@camp.adjusts(DeploymentArea)
def own_zone(game: Game, ground: DeploymentArea) -> DeploymentArea:
    return replace(ground, area=game.table.zone(ground.unit.side))
