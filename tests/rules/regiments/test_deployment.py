from dataclasses import replace

import pytest

from engine.core.modules import Module
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.deployment import NoRoom, deploy_army
from engine.rules.regiments.queries import DeploymentArea
from engine.table.geometry import TOUCH
from tests.field import Field
from tests.rules.regiments.parade import patch, spot, swordsmen


def deploying(size=(40, 10), backs_on_edge=False):
    """South deploys in a zone of this size, in the middle of its own edge."""
    script = Module("script")

    @script.during(DEPLOYMENT)
    async def south_deploys(game):
        game.then(deploy_army, "south", "test.deploy", "")

    @script.adjusts(DeploymentArea)
    def zone(game, ground):
        area = patch("open", (36, size[1] / 2), size).shape
        return replace(ground, area=area, backs_on_edge=backs_on_edge)

    return Field(modules=[script])


def test_a_unit_is_placed_inside_its_zone_an_inch_from_others():
    field = deploying()
    first, second = swordsmen(field, at=None), swordsmen(field, at=None)
    field.begin("deployment", turn=0)
    assert "outside" in field.refusal("place", first, spot(36, 11, files=5))
    field.order("place", first, spot(36, 8, files=5))
    crowded = spot(40.5, 8, files=5)
    assert field.refusal("place", second, crowded) == 'Keep 1" from Swordsmen.'
    field.order("place", second, field.offer("place", second).ask.nearest(crowded))
    assert 1 - TOUCH < field.unit(first).gap(field.unit(second)) < 1.5
    field.order("done")
    assert field.is_paused


def test_deploying_cannot_be_finished_with_units_in_hand():
    field = deploying()
    swordsmen(field, at=None)
    field.begin("deployment", turn=0)
    assert field.refusal("done")


def test_deploy_all_finds_room_for_everyone():
    field = deploying()
    field.add("south", "Captain of the Empire")
    units = [swordsmen(field, at=None) for _ in range(4)]
    field.begin("deployment", turn=0)
    field.order("deploy-all")
    placed = field.game.units("south")
    assert len(placed) == len(units) + 1
    assert all(a.gap(b) > 1 - TOUCH for a in placed for b in placed if a is not b)


def test_a_unit_with_no_room_is_left_out_unless_its_player_finds_it_some():
    field = deploying(size=(3, 10))
    unit = swordsmen(field, at=None)
    field.begin("deployment", turn=0)
    field.order("deploy-all")
    assert field.unit(unit).has(NoRoom) and field.refusal("done") is None
    field.order("place", unit, spot(36, 8, files=3))
    assert not field.unit(unit).has(NoRoom)


def test_a_unit_keeps_its_back_to_the_edge_as_a_character_joins_and_leaves():
    field = deploying(backs_on_edge=True)
    unit, hero = swordsmen(field, at=None), field.add("south", "Captain of the Empire")
    field.begin("deployment", turn=0)
    wish = spot(36, 8, facing=45, files=5)
    assert "table edge" in field.refusal("place", unit, wish)
    field.order("place", unit, field.offer("place", unit).ask.propose(wish))
    field.order("place", hero, field.unit(hero).centred(field.unit(unit).centre))
    assert field.unit(unit).block.ranks == 3
    assert field.unit(unit).outline.bounds[1] == pytest.approx(0)
    aside = field.offer(f"place {hero}", unit).ask.propose(spot(45, 5))
    field.order(f"place {hero}", unit, aside)
    assert field.unit(unit).block.ranks == 2
    assert field.unit(unit).outline.bounds[1] == pytest.approx(0)
