import pytest

from engine.api import Point
from scenarios.jengen.river import OnRaft, Overboard
from tests.rules.magic.coven import FULL_WINDS, Spellcraft
from tests.scenarios.jengen.staffel import GAP, River


class Bank(Spellcraft, River):
    def mage(self, *spells, side="empire", at=(GAP, 22), **pick):
        return self.teach(self.add(side, at=at, **self.schooling(spells), **pick), spells, 2)

    def gather(self, side="empire", wizards=1):
        self.begin("magic", side=side, dice=[*FULL_WINDS, *[1] * wizards])

    def timbers(self, raft):
        return self.unit(raft).status(OnRaft).wounds


@pytest.fixture
def bank():
    return Bank()


@pytest.mark.rule("jengen.shoot-at-raft")
def test_magic_missiles_hit_the_passengers_and_never_the_raft(bank):
    bank.mage("fireball")
    raft = bank.raft(models=20)
    bank.gather()
    bank.cast("fireball", raft, [3, 6, 6, 6])
    assert (bank.count(raft), bank.timbers(raft)) == (17, 3)
    assert len(bank.entries("jengen.shoot-at-raft")) == 1


@pytest.mark.rule("jengen.raft-damage")
def test_a_spells_template_hits_a_raft_even_if_it_covers_nobody(bank):
    bank.mage("walking-pyre")
    raft = bank.raft(models=10)
    bank.gather()
    bank.cast("walking-pyre", Point(GAP, 38.2), [6])
    assert (bank.count(raft), bank.timbers(raft)) == (10, 2)


@pytest.mark.rule("jengen.raft-damage")
def test_a_miscast_can_sink_the_wizards_own_raft(bank):
    wizard = bank.mage("leaden-sleep", side="chaos", at=None)
    bank.raft(models=1, aboard=[wizard], wounds=1)
    foes = bank.empire("Halberdiers", (GAP, 23), models=5)
    bank.gather("chaos")
    bank.roll_for("leaden-sleep", foes, [6, 6], then=[2, 3, 1, 1, 2, 1, 1])
    assert bank.unit(wizard).has(Overboard)


@pytest.mark.rule("jengen.swim")
def test_a_wizard_casts_from_a_raft_but_not_while_he_swims(bank):
    aboard = bank.mage("fickle-bolt", side="chaos", at=None)
    bank.raft(models=5, aboard=[aboard])
    swimmer = bank.teach(bank.swimmers("Chaos Sorcerer", (GAP + 8, 36)), ("fickle-bolt",), 1)
    foes = bank.empire("Halberdiers", (GAP, 22), models=5)
    bank.gather("chaos", wizards=2)
    assert bank.bar("fickle-bolt", foes) is None
    assert bank.bar("fickle-bolt", foes, by=swimmer) == "Swimmers cannot cast."


@pytest.mark.rule("jengen.river-bed")
def test_no_magic_missile_finds_daemons_under_water_but_a_hex_does(bank):
    bank.mage("fireball", "choking-smoke")
    daemons, _ = bank.chaos("Bloodletters", (GAP - 8, 34), models=5), bank.raft(models=5)
    bank.gather()
    assert bank.bar("fireball", daemons) == "Bloodletters are hidden under water."
    assert bank.bar("choking-smoke", daemons) is None
