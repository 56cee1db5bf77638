"""The numbers and permissions that the regiment rules ask for. Modules adjust them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from engine.armies.equipment import Artillery, MissileWeapon
from engine.armies.troops import HIGHEST_VALUE, Part
from engine.core.dice import TWO_D6, Dice
from engine.core.modules import Permission, Step
from engine.core.records import Query
from engine.core.units import Model, Platform, SideId, Stand, Unit, UnitId
from engine.rules.common.charts import NO_SAVE
from engine.table.formations import Arc
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.paths import Barrier
from engine.table.shapes import Shape

# Deployment and movement


class DeploymentArea(Query):
    unit: Unit
    area: Shape
    posts: tuple[Point, ...] = ()
    """Where to try first when it is deployed automatically."""
    platform: Platform | None = None
    """What it is deployed on."""
    backs_on_edge: bool = False
    """It must face straight in from its side's table edge, and touch that edge."""
    platform_over: Shape | None = None
    """The ground where it needs its platform. None is all of the table."""


class MayDeploy(Permission):
    """`unit` is as it would stand, with any character who is joining it."""


class MayMove(Permission):
    """On its own feet, by choice or not."""


class MayManoeuvre(Permission):
    """Where its player likes."""


class MayMarch(Permission):
    pass


class MarchTest(Query):
    """Whether a unit must pass a Leadership test to march, with the enemy so near."""

    unit: Unit
    needed: bool


class MayJoin(Permission):
    host: Unit


class Pace(Query):
    unit: Unit
    inches: Inches
    pivots: bool = False
    """It goes in any direction and turns for nothing."""
    pivot_rule: str = "regiments.lone-model"
    """The rule that lets it."""
    reshapes: bool = False
    """It changes frontage for nothing."""
    shoots_on_the_march: bool = False


class Going(Query):
    """What the ground adds to the cost of one leg of a move."""

    unit: Unit
    end: Pose
    path: Callable[[], Sequence[Pose]]
    """From start to end, evenly spaced. Most rules never look, so it is worked out on demand."""
    inches: Inches
    """Its cost over open ground."""
    toll: Inches = 0.0
    cause: str = ""
    """Such as "the wood"."""
    rule: str = ""


Purpose = Literal["deploy", "move", "charge", "flee", "pursue"]


class Obstacles(Query):
    unit: Unit
    purpose: Purpose
    on_the_way: tuple[Barrier, ...]
    at_the_end: tuple[Barrier, ...]
    target: Unit | None = None
    """Of a charge."""

    def without(self, *keys: str) -> "Obstacles":
        """The same, less some units (by id) or kinds of terrain."""
        on_the_way = tuple(barrier for barrier in self.on_the_way if barrier.key not in keys)
        at_the_end = tuple(barrier for barrier in self.at_the_end if barrier.key not in keys)
        return replace(self, on_the_way=on_the_way, at_the_end=at_the_end)


class Hazard(Query):
    """Whether a unit risks dangerous terrain only where it starts and ends, or all the way."""

    unit: Unit
    on_foot: bool
    only_at_the_ends: bool = False


# Sight


class MaySee(Permission):
    to_charge: bool = False


class MayBeSeen(Permission):
    """A unit that cannot be seen blocks no sight either."""


class SightInWoods(Query):
    most: Inches | None = None
    """The depth of wood that a line of sight can cross. None is any."""


class Concealment(IntEnum):
    NONE = 0
    SOFT = 1
    HARD = 2


class Cover(Query):
    unit: Unit
    shooter: Unit
    cover: Concealment


# Charges and flight


class MayCharge(Permission):
    pass


class MayBeCharged(Permission):
    pass


class MayChooseToFlee(Permission):
    pass


class MayPursue(Permission):
    pass


class MayHoldBack(Permission):
    """From a pursuit or an overrun."""


class ChargeRange(Query):
    """The choice of target can add at most 12" to the reach that a unit has against itself."""

    unit: Unit
    target: Unit
    gap: Inches
    movement: Inches
    dice: Dice = TWO_D6
    failed_move: Inches | None = None
    """None is the highest die."""
    proviso: str = ""
    """What else it hangs on, for the preview: "after a test for Fear"."""


class RunningDice(Query):
    """For fleeing and pursuing."""

    unit: Unit
    dice: Dice = TWO_D6
    gives_chase: bool = False


FlightCause = Literal["casualties", "panic", "terror", "break", "charge"]


class Flight(Query):
    """A unit is about to run. Name a step as `instead` to have that happen in its place."""

    unit: Unit
    cause: FlightCause
    instead: Step[[UnitId]] | None = None


class RunThrough(Query):
    """What becomes of fugitives who cross an enemy or impassable ground."""

    unit: Unit
    barrier: Barrier
    is_within_roll: bool
    """False if they cross it only to get clear of things."""
    fate: Step[[UnitId, str]] | None
    """Takes the unit and the barrier's name."""


# Leadership

TestKind = Literal["panic", "fear", "terror", "break", "rally", "other"]


class Nerve(Query):
    unit: Unit
    kind: TestKind
    leadership: int
    dice: Dice = TWO_D6
    rerolls: bool = False
    passes: bool = False
    """Without rolling."""


class BreakTest(Query):
    unit: Unit
    instead: Step[[UnitId, int]] | None = None
    """Takes the unit, and the penalty for its defeat: 0 if it is steadfast."""


class Footing(Query):
    """What a unit's formation is worth in a combat."""

    unit: Unit
    ranks: int
    """Full ones, counting the first."""
    scores_ranks: bool = True
    may_be_steadfast: bool = True
    stubborn: bool = False


# Shooting and blows


@dataclass(frozen=True, slots=True)
class Hit:
    kind: Literal["missile", "artillery", "blow", "crush", "terrain", "spell", "miscast"]
    strength: int
    wounds: Dice | None = None
    """For each that is not saved. None is one."""
    piercing: bool = False
    ignores_armour: bool = False
    killing_blow: bool = False
    side: Arc = Arc.FRONT
    """Of the unit that is hit."""
    flaming: bool = False

    def stronger(self, bonus: int) -> "Hit":
        return replace(self, strength=min(self.strength + bonus, HIGHEST_VALUE))


class Defence(Query):
    unit: Unit
    model: Model
    hit: Hit | None
    """None asks for its plain values, as on its card."""
    toughness: int
    armour: int = NO_SAVE
    ward: int = NO_SAVE
    ward_name: str = "ward"
    """What the log calls that save."""
    is_proof: bool = False
    """No roll to wound can succeed."""


class MayParry(Permission):
    pass


class Parry(Query):
    unit: Unit
    model: Model
    needed: int


class MayShoot(Permission):
    reacting: bool = False
    """Standing and shooting at a charger."""


class FiringRanks(Query):
    """How many of a unit's ranks shoot in full."""

    unit: Unit
    ranks: int
    most_models: int | None = None
    volleys: bool = True
    """Whether Volley Fire adds half of each further rank."""


class Shot(Query):
    unit: Unit
    model: Model
    target: Unit
    weapon: MissileWeapon
    hit: Hit
    penalties: tuple[tuple[str, int], ...]
    """Each is a reason and what it takes off the roll."""
    poisoned: bool = False


class Ranging(Query):
    """How well a crew judge the range to the spot that they aim at."""

    unit: Unit
    error: Dice | None = None
    """Rolled twice: the shot goes long by the first roll, and short by the second."""
    rule: str = ""


class Stone(Query):
    """The hits at the centre of a machine's template, and under the rest of it."""

    weapon: Artillery
    direct: Hit
    glancing: Hit


class PartlyCovered(Query):
    needed: int | None = None
    """The roll to hit a model whose base is only partly under a template. None needs no roll."""


class Bounce(Query):
    """How far a cannonball can go on from where it comes down."""

    landing: Point
    direction: Degrees
    limit: Inches


class Blow(Query):
    """How one kind of fighter attacks one kind of enemy."""

    unit: Unit
    model: Model
    part: Part | None
    """The steed or crew that strikes. None is the model itself."""
    enemy: Unit
    victim: Model
    attacks: Dice
    weapon_skill: int
    enemy_skill: int
    initiative: int
    hit: Hit
    modifier: int = 0
    rerolls_misses: bool = False
    poisoned: bool = False
    strikes_first: bool = False
    strikes_last: bool = False

    @property
    def is_mount(self) -> bool:
        return self.part is not None and self.part.is_mount


class Support(Query):
    """How many of a unit's models can join in against one enemy."""

    unit: Unit
    enemy: Unit
    ranks: int
    """Behind the first."""
    most_models: int | None = None
    usual: int = 0
    """Those of the ranks that need no special rule to join in."""


class Reach(Query):
    """Which of a unit's models fight one enemy hand to hand, and whom each can strike."""

    unit: Unit
    enemy: Unit
    touching: tuple[tuple[Stand, tuple[Model, ...]], ...]


class CombatScore(Query):
    side: SideId
    units: Sequence[Unit]
    enemies: Sequence[Unit]
    sources: Mapping[str, int]
    """The points for each thing that scores, such as "wounds" and "ranks"."""
