"""Drafting a sensible army from the catalogues, under any limits.

A limit only says what is wrong with an army. So a draft starts as a small legal army, and keeps
each addition that leaves it legal, trying first the things that limits tend to ration.
"""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from engine.armies.catalogue import UNIT_COMMAND, ArmyFile, Pick, build_army
from engine.armies.limits import Limit, Points, broken_limits, magic_item_faults
from engine.armies.listings import Listing
from engine.armies.lists import Army, Role
from engine.armies.magic import MagicItem
from engine.armies.troops import CHARACTERS, Category, TroopType
from engine.campaigns.refusals import LISTS, Refused
from engine.errors import BadInput
from engine.storage.armies import armoury, listings

CHARACTER_SHARE = 0.35
ELITE_SHARE = 0.75
"""Of the points: the most for characters, and for all that is picked before the last Core units."""
REGIMENT_POINTS = 220
MOST_IN_A_REGIMENT = 40
RANK = 5
MOST_UNITS = 30
MOST_ALIKE = 3
MOST_ITEMS_EACH = 3
ITEMS_TRIED = 8
FANCY = 0.5
"""The chance of each of a special character, a ridden monster and a regiment's magic banner."""
SMALL_UNITS = {
    TroopType.CAVALRY: (5, 8),
    TroopType.WAR_BEAST: (5, 10),
    TroopType.MONSTROUS_INFANTRY: (3, 6),
    TroopType.MONSTROUS_CAVALRY: (3, 4),
}
"""The fewest and the most models."""
SHOOTERS = (10, 16)
REGIMENTS = (10, MOST_IN_A_REGIMENT)


def pick_list(
    book: str,
    points: float,
    limits: Sequence[Limit],
    random: Random,
    wishes: Sequence[TroopType] = (),
) -> list[Pick]:
    draft = _Draft(book, points, limits, random)
    draft.find_a_core()
    draft.add_a_showpiece()
    draft.add_characters()
    draft.add_elites(wishes)
    draft.add_banners()
    draft.add_items()
    draft.add_core()
    draft.fill_the_ranks()
    return draft.with_characters_placed()


def built(name: str, picks: Sequence[Pick]) -> Army:
    return build_army(ArmyFile(format=1, name=name, unit=tuple(picks)), listings(), armoury())


def _shoots(listing: Listing) -> bool:
    return any(weapon.name in listing.equipment for weapon in armoury().missile)


def _sizes(listing: Listing) -> tuple[int, int]:
    if listing.category in CHARACTERS:
        return 1, 1
    if listing.type is TroopType.INFANTRY:
        return SHOOTERS if _shoots(listing) or "Skirmishers" in listing.rules else REGIMENTS
    return SMALL_UNITS.get(listing.type, (1, 1))


def _is_regiment(listing: Listing) -> bool:
    return _sizes(listing) == REGIMENTS and "Fly" not in listing.rules


def _items_for(listing: Listing) -> list[MagicItem]:
    items = (item for item in armoury().arcana.items if item.kind != "banner")
    return [item for item in items if (item.kind == "arcane item") == (listing.wizard is not None)]


class _Draft:
    def __init__(self, book: str, points: float, limits: Sequence[Limit], random: Random) -> None:
        self.troops = {name: troop for name, troop in listings().items() if troop.book == book}
        self.book = book
        self.points = points
        self.limits: tuple[Limit, ...] = (Points(points), magic_item_faults, *limits)
        self.random = random
        self.picks: list[Pick] = []

    def find_a_core(self) -> None:
        """A general, and Core units until the limits are met. Failing that, the smallest units."""
        faults = [f"There are no troops for {self.book}."]
        generals = self._leaders()
        for is_lean in (False, True):
            for general in generals:
                self.picks = [Pick(troop=general) if is_lean else self._outfitted(general)]
                for name in self._core_in_turn():
                    self.picks.append(self._outfitted(name, is_lean))
                    army = built(self.book, self.picks)
                    if not (found := broken_limits(army, self.limits)):
                        return
                    if army.points > self.points:
                        break
                    faults = found
        raise Refused(LISTS, f"The computer cannot pick a legal army. {' '.join(faults)}")

    def add_a_showpiece(self) -> None:
        """Sometimes a special character, and sometimes a monster for the general to ride."""
        for name in (name for name, troop in self.troops.items() if troop.is_named):
            if self.random.random() < FANCY:
                self._keep([*self.picks, self._outfitted(name)])
        for mount in self.troops[self.picks[0].troop].mounts:
            if self.random.random() < FANCY:
                self._change(0, mount=mount)

    def add_characters(self) -> None:
        names = self._leaders()
        wizards = [name for name in names if self.troops[name].wizard]
        fighters = [name for name in names if name not in wizards] or names
        heroes = [name for name in fighters if self.troops[name].category is Category.HERO]
        standard = {"command": (Role.BATTLE_STANDARD,), "name": "Battle Standard Bearer"}
        wishes = [
            *(self._outfitted(name) for name in wizards[:1]),
            *(self._outfitted(name).model_copy(update=standard) for name in heroes[:1]),
            *(self._outfitted(name) for name in (*heroes[:1], *wizards[-1:])),
        ]
        for wish in wishes:
            leaders = [p for p in self.picks if self.troops[p.troop].category in CHARACTERS]
            if built(self.book, [*leaders, wish]).points <= CHARACTER_SHARE * self.points:
                self._keep([*self.picks, wish])

    def add_elites(self, wishes: Sequence[TroopType]) -> None:
        """Skirmishers come first, since a tight list has them only by a grant."""
        elites = self._named(Category.RARE, Category.SPECIAL)
        names = (*self._named(Category.CORE), *elites)
        loose = [name for name in names if "Skirmishers" in self.troops[name].rules]
        self._add_one_of(loose)
        for wish in wishes:
            self._add_one_of([name for name in elites if self.troops[name].type is wish])
        for name in elites * MOST_ALIKE:
            self._add_one_of([name])

    def _add_one_of(self, names: Sequence[str]) -> None:
        """The least used that is legal."""
        for name in sorted(names, key=[pick.troop for pick in self.picks].count):
            if self._keep([*self.picks, self._outfitted(name)], ELITE_SHARE):
                return

    def add_banners(self) -> None:
        """For the battle standard, and sometimes for the dearest models that have a standard."""
        banners = [item for item in armoury().arcana.items if item.kind == "banner"]
        bearers = [n for n, pick in enumerate(self.picks) if Role.BATTLE_STANDARD in pick.command]
        regiments = [n for n, pick in enumerate(self.picks) if Role.STANDARD in pick.command]
        if regiments and self.random.random() < FANCY:
            bearers.append(max(regiments, key=lambda n: self.troops[self.picks[n].troop].points))
        for index in bearers:
            self._give_one_of(banners, index)

    def add_items(self) -> None:
        for _ in range(MOST_ITEMS_EACH):
            for index, pick in enumerate(self.picks):
                troop = self.troops[pick.troop]
                if troop.is_character and not troop.is_named:
                    self._give_one_of(_items_for(troop), index)

    def _give_one_of(self, items: Sequence[MagicItem], index: int) -> None:
        for item in self.random.sample(items, min(ITEMS_TRIED, len(items))):
            if self._change(index, items=(*self.picks[index].items, item.name)):
                return

    def add_core(self) -> None:
        for name in list(self._core_in_turn())[len(self.picks) % 2 : MOST_UNITS - len(self.picks)]:
            if not self._keep([*self.picks, self._outfitted(name)]):
                break

    def fill_the_ranks(self) -> None:
        for step in (RANK, 1):
            growing = list(range(len(self.picks)))
            while growing:
                growing = [index for index in growing if self._reinforce(index, step)]

    def _reinforce(self, index: int, more: int) -> bool:
        pick = self.picks[index]
        fits = pick.models + more <= _sizes(self.troops[pick.troop])[1]
        return fits and self._change(index, models=pick.models + more)

    def with_characters_placed(self) -> list[Pick]:
        """Characters first, each with a regiment of his own while there are any."""
        leaders = [pick for pick in self.picks if self.troops[pick.troop].category in CHARACTERS]
        troops = [pick for pick in self.picks if pick not in leaders]
        units = zip(troops, built(self.book, troops).units, strict=True)
        blocks = [unit for pick, unit in units if _is_regiment(self.troops[pick.troop])]
        hosts = [unit.name for unit in sorted(blocks, key=lambda unit: -unit.points)]
        for index, leader in enumerate(leaders):
            if hosts and not leader.mount and self.troops[leader.troop].type is TroopType.INFANTRY:
                leaders[index] = leader.model_copy(update={"joins": hosts[index % len(hosts)]})
        return [*leaders, *troops]

    def _named(self, *categories: Category) -> list[str]:
        names = [name for name, troop in self.troops.items() if troop.category in categories]
        return self.random.sample(names, len(names))

    def _leaders(self) -> list[str]:
        """Fighters in any order, and then wizards, the boldest first."""

        def timidity(name: str) -> float:
            troop = self.troops[name]
            return -inf if troop.wizard is None else -troop.profile.weapon_skill

        names = (name for name in self._named(*CHARACTERS) if not self.troops[name].is_named)
        return sorted(names, key=timidity)

    def _core_in_turn(self) -> Iterator[str]:
        """Regiments and their supports by turns."""
        names = [n for n in self._named(Category.CORE) if "Skirmishers" not in self.troops[n].rules]
        regiments = [name for name in names if _is_regiment(self.troops[name])] or names
        supports = [name for name in names if name not in regiments] or regiments[::-1]
        for index in range(MOST_UNITS // 2 if names else 0):
            yield regiments[index % len(regiments)]
            yield supports[index % len(supports)]

    def _outfitted(self, name: str, is_lean: bool = False) -> Pick:
        listing = self.troops[name]
        fewest, most = _sizes(listing)
        if is_lean:
            return Pick(troop=name, models=fewest)
        models = fewest
        if is_regiment := _is_regiment(listing):
            ranks = round(REGIMENT_POINTS / max(listing.points, 1) / RANK)
            models = min(max(RANK * (ranks - self.random.randrange(2)), fewest), most - 2 * RANK)
        shock = listing.type is TroopType.CAVALRY and "Fast Cavalry" not in listing.rules
        wizard = listing.wizard
        return Pick(
            troop=name,
            models=models,
            files=fewest if (fewest, most) == SHOOTERS and _shoots(listing) else None,
            options=self._kit(listing),
            command=UNIT_COMMAND if is_regiment or shock else (),
            level=None if wizard is None else wizard.levels[-1],
            lore=None if wizard is None else self.random.choice(wizard.lores),
        )

    def _kit(self, listing: Listing) -> tuple[str, ...]:
        """The best armour on offer, and a weapon or a shield."""
        offered = listing.options
        suits = [a for a in armoury().armour if a.name in offered and a.worn == "body"]
        arms = [w.name for w in armoury().melee if w.name in offered and not _shoots(listing)]
        arms += [a.name for a in armoury().armour if a.name in offered and a.worn == "shield"]
        best = sorted(suits, key=lambda suit: suit.bonus)[-1:]
        return (*(suit.name for suit in best), *self.random.sample(arms, min(1, len(arms))))

    def _change(self, index: int, **changes: object) -> bool:
        changed = self.picks[index].model_copy(update=changes)
        return self._keep([*self.picks[:index], changed, *self.picks[index + 1 :]])

    def _keep(self, picks: list[Pick], share: float = 1) -> bool:
        try:
            army = built(self.book, picks)
        except BadInput:  # An item that its bearer cannot take.
            return False
        if army.points > share * self.points or broken_limits(army, self.limits):
            return False
        self.picks = picks
        return True
