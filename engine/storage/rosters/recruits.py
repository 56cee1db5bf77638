"""A kind of fantasy model, ready to be entered in an army file."""

from dataclasses import dataclass, replace

from engine.armies.listings import OwnTroop
from engine.armies.troops import Category, TroopType
from engine.storage.armies import armoury
from engine.storage.rosters.findings import Doubt
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import FantasyTroop, Known
from engine.storage.rosters.regiment_bodies import RIDDEN, Body
from engine.storage.rosters.regiment_kits import Kit
from engine.storage.rosters.roster import Choice


@dataclass
class Recruit:
    name: str
    own: OwnTroop | None
    """None for a catalogue's troop as it stands."""
    category: Category
    type: TroopType
    kit: Kit
    options: tuple[str, ...] = ()
    mount: "Recruit | None" = None
    level: int | None = None
    lore: str | None = None
    price: float = 0
    wounds: int = 1
    looked_up: str = ""
    """The name of a troop from outside the catalogues whose profile it was given."""

    @property
    def needs_profile(self) -> bool:
        return self.own is not None and self.own.needs_profile


def issue(known: Known[FantasyTroop], kit: Kit) -> Choice | None:
    """Gives a troop what it has as standard, and returns any mount among that."""
    listing = known.troop.listing
    kit.equipment, kit.rules = list(listing.equipment), [*listing.rules, *kit.rules]
    mounts = [name for name in known.troop.has if glossary().is_mount(name)]
    kit.take_all(name for name in known.troop.has if name not in mounts)
    return Choice(mounts[0]) if mounts else None


def _keep_spare_weapons(kit: Kit, is_mounted: bool) -> None:
    """A model fights with one weapon and shoots with one. A rider prefers his lance."""
    melee = [weapon.name for weapon in armoury().melee if weapon.name in kit.equipment]
    missile = [weapon.name for weapon in armoury().missile if weapon.name in kit.equipment]
    melee.sort(key=lambda name: not (is_mounted and name == "lance"))
    used = [*melee[: kit.melee is None], *missile[: kit.missile is None]]
    for name in (*melee, *missile):
        if name not in used and name in kit.equipment:
            kit.equipment.remove(name)
            kit.remarks.keep(f"spare {name}")


def as_troop(
    name: str,
    body: Body | None,
    kind: TroopType,
    category: Category,
    kit: Kit,
    known: Known[FantasyTroop] | None,
    is_always_own: bool = False,
) -> Recruit:
    kind = body.type if body else kind
    _keep_spare_weapons(kit, kind in RIDDEN)
    own = OwnTroop(
        category=category,
        type=kind,
        base_mm=body.base_mm if body else None,
        profile=body.profile if body else None,
        equipment=tuple(kit.equipment) or None,
        melee=kit.melee,
        missile=kit.missile,
        save=kit.save,
        rules=tuple(kit.rules) or None,
        parts=(body.parts or None) if body else None,
    )
    made = Recruit(name, own, category, kind, kit, wounds=body.profile.wounds if body else 1)
    if body is None:
        kit.remarks.doubt(
            Doubt.NEEDS_PROFILE, f"'{name}' has no profile. An ordinary one stands in."
        )
    if known is None:
        return made
    listing = known.troop.listing
    if not known.troop.is_in_catalogue:
        priced = own.model_copy(update={"points": listing.points})
        return replace(made, name=known.name, own=priced, looked_up=known.name)
    changes = {k: v for k, v in own if v is not None and v != getattr(listing, k, None)}
    added = tuple(item for item in kit.equipment if item not in listing.equipment)
    is_on_offer = set(listing.equipment) <= set(kit.equipment) and set(added) <= set(
        listing.options
    )
    if is_on_offer:
        changes.pop("equipment", None)
        made.options = added if category is not Category.MOUNT else ()
    made.name, made.own = known.name, OwnTroop(like=known.name, **changes)
    if not changes and not is_always_own:
        made.own = None
    return made
