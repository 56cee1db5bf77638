from collections import Counter
from dataclasses import replace

import pytest

from engine.bots.players import bot_answer
from engine.bots.squads.positions import girth
from engine.bots.tactician import sensible_answers
from engine.core.advice import prospects_of, worth_of
from engine.core.decisions import Answer
from engine.core.dice import Cup
from engine.core.match import Match
from engine.core.views import seen_by
from engine.rules.squads.status import Damage, Swooping
from engine.table.geometry import Point
from scenarios.eidolan.garrison_advice import PERIMETER
from scenarios.eidolan.rounds import SHUFFLES, Length
from tests.scenarios.eidolan.siege import MUSTER, NEXUS, ROLL_CALL, Evening, Siege, army_file


def advice(scene):
    return bot_answer("tactician", scene.match)


def play_until(scene, rule):
    while scene.decision.rule != rule:
        scene.answer(advice(scene))


def test_the_length_of_the_attack_is_drawn_by_lot_and_is_more_often_long():
    evening, lengths = Evening(), []
    for shuffle in SHUFFLES:
        offers = tuple(evening.offer(str(rounds)) for rounds in shuffle)
        decision = replace(evening.decision, offers=offers)
        lengths.append(next(filter(None, sensible_answers(evening.game, decision))).offer)
    assert sorted(lengths) == ["4", "5", "5", "6", "6", "6"]


def test_the_garrison_sets_up_where_the_nexus_will_reach():
    evening = Evening()
    play_until(evening, MUSTER)
    units = evening.game.units("defender")
    assert sum(model.troop.points for unit in units for model in unit.models) == 1000
    assert all(unit.centre.distance(Point(*NEXUS)) <= PERIMETER + girth(unit) for unit in units)


def test_the_largest_roll_brings_the_daemons_that_are_hardest_to_banish():
    evening = Evening()
    play_until(evening, "eidolan.surrounded")
    wave = evening.game.units("daemons")
    assert max(wave, key=lambda unit: unit.size).troop.name == "Nurglings"
    assert all(unit.troop.profile.leadership >= 7 for unit in wave)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_kind_of_daemon_fills_more_than_half_of_the_hordes(seed):
    evening = Evening(seed)
    play_until(evening, "eidolan.surrounded")
    kinds = Counter(unit.troop.name for unit in evening.game.units("daemons"))
    assert max(kinds.values()) <= 3
    assert len(kinds) >= 5


def test_every_daemon_sent_against_a_lone_walker_can_hurt_it(tmp_path):
    army = army_file(tmp_path, "walker", Sentinel=("Scout Sentinel", 1))
    evening = Evening(armies={"defender": army})
    play_until(evening, "eidolan.surrounded")
    kinds = {unit.troop.name for unit in evening.game.units("daemons")}
    assert {"Plaguebearer", "Daemonette"} <= kinds
    assert not kinds & {"Nurglings", "Bloodletter"}


def test_the_garrison_shoots_the_pack_that_the_nexus_has_weakened():
    siege = Siege()
    rifles = siege.guard(count=5, at=(21, 24))
    siege.daemons("Daemonette", 5, at=(21, 43))
    weakened = siege.daemons("Daemonette", 5, at=(21, 6.5))
    siege.begin("movement", "shooting", dice=[3, 4, 5, 6], side="defender")
    siege.order("done")
    assert advice(siege) == Answer("shoot", rifles, weakened)


def test_daemons_would_rather_fight_beyond_the_reach_of_the_nexus():
    siege = Siege(reach=14)
    siege.guard(count=8, at=(2, 28), step=(0, -1.1), name="Outside")
    siege.guard(count=8, at=(13.5, 28), step=(0, -1.1), name="Inside")
    pack = siege.daemons("Daemonette", 3, at=(8, 25), step=(0, -1.1))
    siege.begin("assault", side="daemons")
    assert advice(siege) == Answer("charge", pack, siege.named("Outside").id)


@pytest.mark.parametrize(("reach", "swoops"), [(4, True), (16, False)])
def test_a_flying_daemon_does_not_swoop_into_the_nexus(reach, swoops):
    siege = Siege(reach=reach)
    siege.guard(count=3, at=(38, 8))
    beast = siege.daemons("Bloodthirster", at=(2, 46), facing=315)
    siege.begin("movement", side="daemons")
    siege.answer(advice(siege))
    assert siege.unit(beast).has(Swooping) == swoops
    assert not siege.entries("eidolan.nexus-grounds")


def test_no_herald_is_summoned_to_add_to_the_banishment():
    siege = Siege(reach=4)
    siege.guard(count=3)
    caster = siege.daemons("Great Unclean One", powers=["Sacrifice", "Summoning"])
    siege.begin("psychic", side="daemons", dice=[6])
    offers = {answer.offer for answer in sensible_answers(siege.game, siege.decision) if answer}
    assert offers == {"Summoning 3", "done"}
    siege.order("Summoning 3", caster)
    siege.order("spend", None, 7, dice=[4, 4, 4, 4, 4, 4, 4])
    assert advice(siege) == Answer("Nurglings")


def test_the_last_men_of_a_squad_make_for_the_temple():
    siege = Siege(reach=10)
    squad = siege.guard(count=6, at=(31, 21), step=(0, 1.2))
    siege.daemons(count=3, at=(2, 24), step=(0, 1.5))
    for _ in range(4):
        siege.hurt(squad)
    siege.begin("movement", side="defender", dice=[1, 2, 3, 4])
    siege.answer(advice(siege), dice=[6, 6])
    assert siege.unit(squad).centre.distance(Point(*NEXUS)) < 4.5


def test_a_priest_mends_the_dearer_gun_first():
    siege = Siege()
    siege.guard("Enginseer")
    cheap = siege.guard("Scout Sentinel", at=(14, 14))
    dear = siege.guard("Taurox", at=(34, 34))
    siege.daemons()

    def disarm(game):
        for unit_id, gun in ((cheap, "Multi-laser"), (dear, "Twin-linked autocannon")):
            game.change_model(unit_id, game.unit(unit_id).models[0].marked(Damage(False, (gun,))))

    siege.befall(disarm)
    siege.call_the_roll(dice=[6])
    play_until(siege, "eidolan.garrison")
    assert siege.told("eidolan.vehicles")[-1].endswith("Taurox: its twin-linked autocannon")


def test_a_daemon_is_worth_more_for_adding_more_to_the_banishment():
    siege = Siege()
    siege.guard()
    troop, fast = siege.daemons("Bloodletter"), siege.daemons("Fury", at=(10, 45))
    siege.begin("shooting")
    assert worth_of(siege.game, siege.unit(fast)) > worth_of(siege.game, siege.unit(troop))


def prospects(*, fallen=0, slain=0, of=6):
    siege = Siege(worth=10, of=of)
    guard, pack = siege.guard(count=5), siege.daemons(count=10, at=(18, 45))
    for unit in [guard] * fallen + [pack] * slain:
        siege.hurt(unit)
    siege.begin("shooting")
    assert prospects_of(siege.game, "daemons") == -prospects_of(siege.game, "defender")
    return prospects_of(siege.game, "defender")


def test_prospects_follow_the_losses_and_not_the_secret():
    assert prospects(fallen=2) < prospects() < prospects(slain=2)
    assert prospects(of=4) == prospects(of=6)


def test_the_garrison_can_think_on_into_the_next_round_without_the_secret():
    evening = Evening(2, rounds=6)
    play_until(evening, "squads.move")
    blind = seen_by(at_the_checkpoint(evening), "defender")
    assert blind.recall(Length) is None
    match = Match(blind.setup, blind.rules, replace(blind.state, dice=Cup(5)))
    rules = []
    while MUSTER not in rules:
        rules.append(match.decision.rule)
        assert prospects_of(match.game, "defender") == -prospects_of(match.game, "daemons")
        match.answer(bot_answer("tactician", match))
    assert ROLL_CALL in rules


def at_the_checkpoint(evening):
    """The game as it was before the waiting step, from which another match can run on."""
    return evening.game.snapshot(state=evening.match.bookmark.checkpoint)
