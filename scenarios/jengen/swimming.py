"""When a raft sinks: who drowns, and how the rest swim for it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

from engine.api import (
    COMPULSORY_MOVES,
    D6,
    Appearance,
    Barrier,
    Game,
    Module,
    Offer,
    Placement,
    Preview,
    Unit,
    UnitId,
    characteristic_tests,
    inches,
    roll_saves,
    spiral,
)
from engine.api.regiments import (
    Harm,
    MayJoin,
    Nerve,
    defence_of,
    destroy,
    detached,
    disengage,
    join,
    lack_of_room,
    put_down,
    with_character,
)

from .banks import across_to, banks, nearest_bank
from .landing import landing_place, step_ashore
from .rafts import RAFT
from .river import Beached, OnRaft, Overboard, Unnerved, is_wheeled, word_for
from .steering import Steer
from .wreckage import leave_a_wreck

swimming = Module("swimming")

SKIRMISH_SPACING = 0.5
SCATTER = 8.0
"""How far from the wreck to look for open water."""


@swimming.step
async def sink(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    leave_a_wreck(game, unit)
    if is_wheeled(unit):
        text = f"{unit.name} goes down with its {word_for(game, 'raft')}"
        destroy(game, unit, "jengen.machines-sink", text)
        return
    disengage(game, unit_id)
    game.change(unit_id, platform=None)
    game.unmark(unit_id, OnRaft, Beached, Unnerved)
    game.mark(unit_id, Overboard())
    homes = [unit_id, *(model.home for model in unit.characters)]
    for character in unit.characters:
        harm, defence = Harm(game, game.unit(unit_id)), defence_of(game, unit, character)
        if roll_saves(game, 1, defence.armour, "drowns on") and not roll_saves(
            game, 1, defence.ward, "ward"
        ):
            harm.slay(character)
        fate = "drowns in his armour" if harm.slain else "keeps his head above water"
        harm.report("jengen.character-swims", f"{game.any_unit(character.home).name} {fate}")
        unit_id = next((home for home in homes if game.any_unit(home).is_on_table), unit_id)
    if not unit.is_character:
        harm, armour = (
            Harm(game, game.unit(unit_id)),
            defence_of(game, unit, unit.troopers[-1]).armour,
        )
        for _ in range(roll_saves(game, len(unit.troopers), armour, "drowns on")):
            harm.slay(None)
        text = f"{len(harm.slain)} of {len(unit.troopers)} {unit.name} drown in their armour"
        harm.report("jengen.sinking", text, ["a passed armour save drowns"])
    for survivors in game.units():
        if survivors.id in homes:
            _scatter(game, survivors)


def _scatter(game: Game, unit: Unit) -> None:
    """The troops spread out, and each character swims by himself, where there is room to."""
    for model in unit.models:
        if model.home != unit.id and (
            alone := _in_open_water(game, detached(game, unit, model), None)
        ):
            put_down(game, alone)
            game.mark(alone.id, Overboard())
    unit = game.unit(unit.id)
    if len(unit.models) > 1 and (
        spread := _in_open_water(game, replace(unit, spacing=SKIRMISH_SPACING), unit.id)
    ):
        game.change(unit.id, pose=spread.pose, spacing=spread.spacing)
    game.record("jengen.swim", f"{unit.does('are')} in the water", about=unit)


def _in_open_water(game: Game, swimmer: Unit, ignoring: UnitId | None) -> Unit | None:
    others = [Barrier(other.hull, other.name) for other in game.units() if other.id != ignoring]
    others.append(Barrier(game.table.land, "the shore"))
    places = (swimmer.placed(swimmer.centred(spot)) for spot in spiral(swimmer.centre, SCATTER))
    return next(
        (place for place in places if lack_of_room(game, place.outline, others) is None), None
    )


class Swim(Steer):
    """Ruling: swimmers may stop short, and a character boards only a unit that he could join."""

    may_stop_short = True

    @cached_property
    def heading(self) -> float:
        """To the nearest bank, whichever that is."""
        here, every = self.unit.centre, banks(self.game)
        return across_to(self.game, nearest_bank(every, here), here) if every else 0.0

    def raft_at(self, placement: Placement) -> Unit | None:
        swimmer = self.unit.placed(placement)
        near = (
            f
            for f in self.game.friends(swimmer)
            if f.has(OnRaft) and swimmer.outline.touches(f.hull)
        )
        return next((raft for raft in near if _has_room_for(self.game, raft, swimmer)), None)

    def obstruction(self, placement: Placement) -> str | None:
        return None if self.raft_at(placement) else super().obstruction(placement)

    def propose(self, wish: Placement) -> Placement:
        return self.as_far_as_it_can(*self.course_to(wish))

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        for raft in self.game.friends(self.unit):
            if self.raft_at(course := self.propose(self.unit.centred(raft.centre))):
                yield course
        yield from super().suggestions(random)

    def preview(self, value: Placement) -> Preview:
        preview, raft = super().preview(value), self.raft_at(value)
        return preview if raft is None else replace(preview, text=f"Climbs aboard with {raft.name}")


def _with_room_for(raft: Unit, swimmer: Unit) -> Unit:
    """Ruling: a full raft is made a rank longer for him, if there is water enough."""
    crowded = with_character(raft, swimmer)
    width, depth = (raft.platform or RAFT).size or (0, 0)
    size = max(width, crowded.block.width), max(depth, crowded.block.depth)
    return replace(crowded, platform=replace(RAFT, size=size))


def _has_room_for(game: Game, raft: Unit, swimmer: Unit) -> bool:
    others = [
        Barrier(other.outline, other.name)
        for other in game.units()
        if other.id not in (raft.id, swimmer.id)
    ]
    return (
        game.allows(MayJoin(swimmer, raft))
        and lack_of_room(game, _with_room_for(raft, swimmer).hull, others) is None
    )


@swimming.each(COMPULSORY_MOVES, of=lambda _, unit: unit.has(Overboard), order=-5)
async def swim(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if not unit.hull.touches(game.table.land):
        distance = game.roll(D6, "swim")
        ask = Swim(game, unit, distance)
        answer = await game.choose(
            unit_id,
            f"{unit.name} can swim {inches(distance)}.",
            [Offer("swim", "Swim", ask, unit_id)],
            rule="jengen.swim",
            hint="Drag, or click where to go."
            + f" He may climb on to a friendly {word_for(game, 'raft')}." * unit.is_character,
            default_label="Swim for safety",
            dice=(distance,),
            repeats=True,
        )
        assert isinstance(answer.value, Placement)
        if (raft := ask.raft_at(answer.value)) is not None:
            game.change(raft.id, platform=_with_room_for(raft, unit).platform)
            join(game, unit, raft.id)
            game.record(
                "jengen.character-boards", f"{unit.name} climbs aboard with {raft.name}", about=unit
            )
            return
        start, unit = unit.centre, game.change(unit_id, pose=answer.value.pose)
        text = f"{unit.does('swim')} {inches(start.distance(unit.centre))}"
        game.record("jengen.swim", text, about=unit, detail=ask.shortfall(answer.value))
    if unit.hull.touches(game.table.land):
        _wade_out(game, unit)


def _wade_out(game: Game, unit: Unit) -> None:
    if (place := landing_place(game, unit, anywhere=True)) is None:
        game.mark(unit.id, Overboard(in_the_shallows=True))
        text = f"{unit.does('wait')} in the shallows for room to land"
    else:
        step_ashore(game, unit, place)
        text = f"{unit.does('struggle')} ashore"
    game.record("jengen.swim-ashore", text, about=unit)


def _may_drown(game: Game, unit: Unit) -> bool:
    return unit.status(Overboard) == Overboard(in_the_shallows=False) and not unit.is_character


@swimming.each(COMPULSORY_MOVES, of=_may_drown, order=20)
async def drown(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    harm, strength = Harm(game, unit), unit.troop.profile.strength
    for _ in range(
        characteristic_tests(game, len(unit.troopers), strength, "Strength").count(False)
    ):
        harm.slay(None)
    text = f"{len(harm.slain)} of {len(unit.troopers)} {unit.name} go under"
    harm.report("jengen.drown", text, [f"Strength test, {strength} or less"])


@swimming.adjusts(Nerve)
def too_busy_to_panic(game: Game, nerve: Nerve) -> Nerve:
    return (
        replace(nerve, passes=True)
        if nerve.kind == "panic" and nerve.unit.has(Overboard)
        else nerve
    )


@swimming.adjusts(Appearance)
def heads_in_the_water(game: Game, look: Appearance) -> Appearance:
    return replace(look, in_water=True) if look.unit.has(Overboard) else look
