from dataclasses import replace

import pytest

from engine.core.cards import Appearance
from engine.core.modules import Module
from engine.core.units import Platform
from engine.reports.kinds import in_kinds
from engine.reports.kits import Body, Folk, Weapon, kit_of
from engine.reports.pieces import piece_of
from engine.reports.scene import scene_of
from engine.table.geometry import Point
from tests.reports.staging import (
    ELF,
    GIANT,
    GOR,
    MINOTAUR,
    SWORDSMEN,
    WARRIORS,
    jengen,
    loose,
    raid,
    staged,
)


def test_a_scene_holds_only_the_units_on_the_table():
    game = staged({WARRIORS: (30, 30, 270)})
    (piece,) = scene_of(game).pieces
    caption = f"Chaos Warriors {game.unit(WARRIORS).size}"
    assert (piece.id, piece.caption, piece.livery.shade) == (WARRIORS, caption, "dark")
    assert [figure.role for figure in piece.figures[:3]] == ["champion", "standard", "musician"]
    assert hash(piece) == hash(piece_of(game, game.unit(WARRIORS)))
    assert piece_of(game, game.any_unit(GIANT)).caption == "Giant"


def test_modules_decide_how_a_unit_appears():
    fog = Module("fog")

    @fog.adjusts(Appearance)
    def hide_giants(game, query):
        return replace(query, veiled=query.unit.id == GIANT)

    scene = scene_of(staged({WARRIORS: (30, 30, 270), GIANT: (50, 30, 270)}, [fog]))
    assert [piece.id for piece in scene.pieces if piece.veiled] == [GIANT]


@pytest.mark.parametrize("size", [None, (8, 6)])
def test_a_piece_takes_up_the_same_room_as_its_unit(size):
    game = staged({WARRIORS: (30, 30, 200)})
    unit = game.change(WARRIORS, platform=Platform("planks", 0.5, size))
    assert piece_of(game, unit).hull.corners == unit.hull.corners


def test_ranks_are_hit_before_platforms():
    game = staged({SWORDSMEN: (30, 29, 90), WARRIORS: (30, 30, 270)})
    game.change(WARRIORS, platform=Platform("planks", 2))
    hits = [scene_of(game).unit_at(Point(30, y)) for y in (31, 29.5, 28.5, 10)]
    assert hits == [WARRIORS, WARRIORS, SWORDSMEN, None]


@pytest.mark.parametrize(
    ("unit", "body", "weapon"),
    [
        ("empire/halberdiers", Body.SOLDIER, Weapon.HALBERD),
        ("empire/spearmen", Body.SOLDIER, Weapon.SPEAR),
        ("empire/greatswords", Body.SOLDIER, Weapon.GREAT_WEAPON),
        ("empire/handgunners", Body.SOLDIER, Weapon.HANDGUN),
        ("empire/crossbowmen", Body.SOLDIER, Weapon.CROSSBOW),
        ("empire/knights", Body.RIDER, Weapon.LANCE),
        ("empire/pistoliers", Body.RIDER, Weapon.PISTOLS),
        ("empire/great-cannon", Body.CANNON, Weapon.SWORD),
        ("empire/mortar", Body.MORTAR, Weapon.SWORD),
        ("chaos/marauder-flails", Body.SOLDIER, Weapon.FLAIL),
        ("chaos/horsemen", Body.RIDER, Weapon.JAVELINS),
        ("chaos/bloodletters", Body.DAEMON, Weapon.SWORD),
        ("chaos/chariot", Body.CHARIOT, Weapon.HALBERD),
        ("chaos/giant", Body.GIANT, Weapon.SWORD),
        ("chaos/spawn", Body.SPAWN, Weapon.SWORD),
        ("chaos/hellcannon", Body.GUN_BEAST, Weapon.SWORD),
    ],
)
def test_a_kit_follows_type_weapons_and_rules_whatever_the_name(unit, body, weapon):
    kit = kit_of(replace(jengen().muster(unit).troop, name="Nameless"))
    assert (kit.body, kit.weapon) == (body, weapon)


def test_a_loose_model_is_hit_on_its_round_base_and_boxed_by_any_part_of_it():
    game = loose({MINOTAUR: (10, 10), GOR: (12, 10)})
    scene = scene_of(game)
    assert scene.piece(MINOTAUR).bounds == pytest.approx(game.unit(MINOTAUR).hull.bounds, abs=0.01)
    assert [scene.unit_at(Point(10.7, y)) for y in (10, 10.7)] == [MINOTAUR, None]
    assert scene.model_at(Point(11.3, 10), slack=0.6) == GOR
    assert scene.units_within(Point(20, 20), Point(12.3, 5)) == [GOR]


@pytest.mark.parametrize(
    ("matchup", "unit", "body", "folk"),
    [
        ("beastmen-elves", MINOTAUR, Body.BRUTE, Folk.BEAST),
        ("beastmen-elves", ELF, Body.SOLDIER, Folk.ELF),
        ("beastmen-elves", "defender/eagle-claw", Body.BOLT_THROWER, Folk.HUMAN),
        ("undead-dwarfs", "attacker/zombie-1", Body.SOLDIER, Folk.UNDEAD),
        ("undead-dwarfs", "defender/thunderer-1", Body.SOLDIER, Folk.DWARF),
    ],
)
def test_a_kit_shows_a_models_people(matchup, unit, body, folk):
    kit = kit_of(raid(matchup).muster(unit).troop)
    assert (kit.body, kit.folk, kit.crewed) == (body, folk, body is not Body.BOLT_THROWER)


def test_a_squads_models_keep_their_own_places_sizes_and_kits():
    game = loose({GOR: (10, 10)})
    places = {GOR: Point(8, 10), MINOTAUR: Point(12, 11)}
    models = tuple(replace(game.any_unit(u).models[0], at=at) for u, at in places.items())
    piece = piece_of(game, game.change(GOR, models=models))
    drawn = [(*centre, radius) for centre, radius in piece.bases]
    assert drawn == [pytest.approx((*m.at, m.disc.radius), abs=0.01) for m in models]
    assert [figure.kit.body for figure in piece.figures] == [Body.SOLDIER, Body.BRUTE]


def test_a_count_is_told_apart_from_a_number_in_the_name():
    game = staged({WARRIORS: (30, 30, 270)})
    unit = game.change(WARRIORS, name="Horrors (3)", models=game.unit(WARRIORS).models[:5])
    assert scene_of(game).piece(unit.id).caption == "Horrors (3) ×5"


def test_each_kind_in_a_crowd_has_its_own_tint():
    game = loose({})
    kinds = [kind for kind in in_kinds(game.state.units.values()) if len(kind) > 1]
    tints = [{piece_of(game, unit).livery.colour for unit in kind} for kind in kinds]
    assert all(len(tint) == 1 for tint in tints) and len(set().union(*tints)) == len(kinds) > 4
