"""Scenes with wizards, in which every die that is rolled must be given.

Unless told otherwise, the south's Mage is level 2, and stands alone at (30, 10) facing north.
"""

from engine.core.decisions import Answer
from engine.rules.common.magic.lasting import casts_on, vortexes_of
from engine.rules.common.magic.pools import pools_of
from engine.rules.common.magic.status import Spellbook
from engine.rules.common.magic.wizards import find_wizard, wizards_of, write_spellbook
from engine.rules.regiments.characters import join
from engine.storage.armies import armoury
from tests.fights import Fight
from tests.patrol import Patrol

LORES = {spell.id: lore for lore in armoury().arcana.lores for spell in lore.spells}
SURE = [5, 5, 5, 5]
"""Enough for any spell, with no miscast."""
FULL_WINDS = [6, 6]


class Spellcraft:
    """What a scene of any kind needs in order to cast."""

    sure = SURE

    def teach(self, wizard, spells, level):
        self.stage(lambda game: write_spellbook(game, wizard, Spellbook(level, spells)))
        self.caster = getattr(self, "caster", wizard)
        return wizard

    def schooling(self, spells):
        lore = LORES[spells[0]].id if spells else "fire"
        return {"troop": "Chaos Sorcerer" if lore == "ruin" else "Battle Wizard", "lore": lore}

    def spell(self, spell, boost=0, by=None):
        """The key and the unit of the order that casts it."""
        wizard = find_wizard(self.game, by or self.caster)
        value = LORES[spell].spell(spell).castings[boost].value
        return f"cast {wizard.id} {spell} {value}", wizard.unit.id

    def bar(self, spell, target=None, **which):
        return self.refusal(*self.spell(spell, **which), target)

    def roll_for(self, spell, target, faces, then=(), **which):
        """Pick a spell and roll these dice for it."""
        self.match.force_dice([*faces, *then])
        self.match.answer(Answer(*self.spell(spell, **which), target))
        if self.offer("spend") is not None:
            self.match.answer(Answer("spend", None, len(faces)))
        self.check_dice()

    def cast(self, spell, target, dice=(), **which):
        """Cast it unopposed and end the phase. `dice` are all that follow the casting roll."""
        self.roll_for(spell, target, self.sure, **which)
        self.match.force_dice(dice)
        while self.game.state.phase == "magic" and not self.is_paused:
            self.match.answer(Answer("allow" if self.offer("allow") else "done"))
        self.check_dice()

    def check_dice(self):
        dice = self.match.state.dice
        assert (dice.forced, dice.position) == ((), 0), f"wrong dice for: {self.texts()[-3:]}"

    def spells_on(self, unit):
        return [cast.spell for cast in casts_on(self.unit(unit))]

    @property
    def vortex_spots(self):
        return [vortex.cast.spot for vortex in vortexes_of(self.game)]

    @property
    def pools(self):
        pools = pools_of(self.game)
        return pools.power, pools.dispel


class Coven(Spellcraft, Fight):
    wizards = 0

    def mage(self, *spells, side="south", name="Mage", at=(30, 10), level=2, host=None, **more):
        wizard = self.troops(
            side, name, 1, at=None if host else at, **self.schooling(spells) | more
        )
        if host is not None:
            self.stage(lambda game: join(game, game.any_unit(wizard), host))
        self.wizards += 1
        return self.teach(wizard, spells, level)

    def rival(self, *spells, name="Rival", at=(60, 40), **more):
        return self.mage(*spells, side="north", name=name, at=at, **more)

    def gather(self, *later_phases, winds=FULL_WINDS):
        """Begin the south's Magic phase. Nobody channels."""
        self.begin("magic", *later_phases, dice=[*winds, *[1] * self.wizards])

    def next_magic(self, side, dice=(), winds=FULL_WINDS):
        """Take the defaults as far as that side's next Magic phase. `dice` follow its winds."""
        sides = self.setup.scenario.sides
        self.match.force_dice(
            [*winds, *[1] * sum(len(wizards_of(self.game, s)) for s in sides), *dice]
        )
        while self.match.state.dice.forced:
            self.match.answer(self.decision.default)
        self.check_dice()
        assert self.game.state.side == side


class Band(Spellcraft, Patrol):
    """A skirmish."""

    sure = (6, 5)

    def mage(self, *spells, side="south", name="Mage", at=(30, 10), **more):
        pick = self.schooling(spells)
        wizard = self.model(side, pick.pop("troop"), at, name=name, **pick | more)
        return self.teach(wizard, spells, 1)
