"""What the map campaign brings to the table. Its honours are already in the armies' profiles."""

from dataclasses import replace
from functools import partial

from pydantic import Field

from engine.armies.limits import BySize, standard_limits
from engine.armies.lists import Army, Entry
from engine.core.cards import Card, Note
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.setup import Brief
from engine.core.units import SideId
from engine.rules.common.inspection import ArmyLimits
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.contest import WinningLead
from engine.table.data import Data

honours = Module("honours")

WINNING_LEAD = 1


class Laurel(Data):
    """An honour or a won item."""

    unit: str
    text: str
    item: str = ""
    is_free_unit: bool = False

    @property
    def label(self) -> str:
        return "Won" if self.item else "Honour"


class HonoursBrief(Brief):
    module = "map"

    points: int = 2000
    laurels: dict[SideId, tuple[Laurel, ...]] = Field(default_factory=dict)


@honours.adjusts(WinningLead)
def one_point_is_enough(_: Game, lead: WinningLead) -> WinningLead:
    return replace(lead, points=WINNING_LEAD)


def _as_paid_for(laurels: tuple[Laurel, ...], army: Army) -> Army:
    def bare(entry: Entry) -> Entry:
        won = [laurel.item for laurel in laurels if laurel.unit == entry.name]
        items = tuple(item for item in entry.troop.items if item.name not in won)
        return entry.model_copy(update={"troop": replace(entry.troop, items=items)})

    free = [laurel.unit for laurel in laurels if laurel.is_free_unit]
    units = tuple(bare(entry) for entry in army.units if entry.name not in free)
    return army.model_copy(update={"units": units})


@honours.adjusts(ArmyLimits)
def what_was_won_is_free(game: Game, query: ArmyLimits) -> ArmyLimits:
    brief = game.setup.brief(HonoursBrief)
    paid_for = partial(_as_paid_for, brief.laurels.get(query.side, ()))
    limit = BySize(lambda _: standard_limits(brief.points), paid_for)
    return replace(query, limits=(limit,), rule="map.battle")


@honours.during(DEPLOYMENT, order=-25)
async def read_the_roll_of_honour(game: Game) -> None:
    for side, laurels in game.setup.brief(HonoursBrief).laurels.items():
        for laurel in laurels:
            rule = "map.ruin-prize" if laurel.item else "map.honours"
            game.record(
                rule, f"{game.side_name(side)} brings {laurel.unit}: {laurel.text}", about=side
            )


@honours.adjusts(Card)
def show_the_honours(game: Game, card: Card) -> Card:
    """A regiment's card also has those of the characters who are with it. They stand first."""
    unit, entries = card.unit, game.setup.entries
    homes = dict.fromkeys((unit.id, *(model.home for model in unit.models)))
    names = {entries[home][1].name: home for home in homes if home in entries}
    notes = []
    for laurel in game.setup.brief(HonoursBrief).laurels.get(unit.side, ()):
        if laurel.unit in names:
            whose = "" if names[laurel.unit] == unit.id else f" ({laurel.unit})"
            notes.append(Note(f"{laurel.label}{whose}: {laurel.text}.", "accent"))
    return replace(card, notes=(*notes, *card.notes))
