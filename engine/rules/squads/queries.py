"""The numbers and permissions that squad rules ask for, and that modules adjust."""

from typing import Literal

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.armies.troops import Profile
from engine.core.modules import Permission
from engine.core.records import Query
from engine.core.units import Model, Unit
from engine.rules.common.deployment import LooseDeployment
from engine.table.geometry import Degrees, Inches, Point
from engine.table.shapes import Shape

Reroll = Literal["none", "ones", "all"]
Peril = Literal["sixes", "doubles", "fours"]
Test = Literal["morale", "Pinning", "Fear", "regroup", "Leadership"]


class Grants(Query):
    """Special rules that every model of a unit has just now, besides its own."""

    unit: Unit
    rules: tuple[str, ...] = ()


class Characteristics(Query):
    unit: Unit
    model: Model
    profile: Profile


class Attack(Query):
    """How one model's weapon fares against a unit, from the roll to hit to the wound."""

    unit: Unit
    model: Model
    target: Unit
    weapon: Weapon
    strength: int
    ap: int
    hits_on: int
    """0 needs no roll."""
    is_snap: bool = False
    second_chance: int = NO_VALUE
    """What a marksman needs when he rerolls a 1."""
    reroll_hits: Reroll = "none"
    is_precise: bool = False
    wounds_on: int | None = None
    """A fixed score, which stands if the chart would ask for more."""
    ignores_strength: bool = False
    """The fixed score stands even if the chart would ask for less."""
    reroll_wounds: Reroll = "none"
    ap_on_six: int = NO_VALUE
    six_wounds: bool = False
    six_kills: bool = False
    kills: bool = False
    ignores_cover: bool = False
    penetration_dice: int = 1
    reroll_penetration: bool = False
    six_adds_d3: bool = False
    six_glances: bool = False
    kinds: tuple[str, ...] = ()
    """Special rules that go with its wounds, for whatever reacts to them."""
    range: Inches = 0.0
    """How far it is from its target."""

    @property
    def is_melee(self) -> bool:
        return self.weapon.kind == "melee"


class Shots(Query):
    unit: Unit
    weapon: Weapon
    count: int


class Saves(Query):
    unit: Unit
    model: Model
    armour: int
    invulnerable: int
    cover_bonus: int = 0
    rerolls_ones: bool = False
    feel_no_pain: int = NO_VALUE


class Nerve(Query):
    unit: Unit
    test: Test
    leadership: int
    modifier: int = 0
    passes: bool = False
    """It needs no roll."""


class FreeHits(Query):
    """Hits that need no roll, which a unit makes at one step of a fight. Step 0 follows 1."""

    unit: Unit
    initiative: int
    hits: tuple[tuple[Model, Weapon], ...] = ()


class RunBonus(Query):
    unit: Unit
    inches: int = 0


class Refuge(Query):
    """Where a unit falls back to."""

    unit: Unit
    goal: Point
    leaves_table: bool = True


class Snares(Query):
    """Circles in which a swooping unit must stop: a middle and a radius for each."""

    unit: Unit
    circles: tuple[tuple[Point, Inches], ...] = ()


class Hazard(Query):
    """Open ground that is dangerous to a unit."""

    unit: Unit
    areas: tuple[Shape, ...] = ()


class SureFooted(Query):
    """Circles in which a unit arrives without scattering."""

    unit: Unit
    circles: tuple[tuple[Point, Inches], ...] = ()


class DeploymentArea(LooseDeployment):
    facing: Degrees | None = None
    edge: tuple[Point, Point] | None = None
    """A stretch of the table's edge that it must form up against."""


class Night(Query):
    is_dark: bool = False
    lasts_all_game: bool = False


class PerilsRisk(Query):
    unit: Unit
    model: Model
    discipline: str
    on: Peril = "sixes"
    note: tuple[str, str] | None = None
    """A rule and a sentence for the log, if a scenario has changed the risk."""


class DenyBonus(Query):
    unit: Unit
    bonus: int = 0


class MayMove(Permission):
    pass


class MayRun(Permission):
    pass


class MayShoot(Permission):
    pass


class MayCharge(Permission):
    pass


class MayInfiltrate(Permission):
    pass
