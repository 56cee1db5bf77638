"""A fantasy model's figures, as its card shows them."""

from engine.armies.troops import CHARACTERISTICS, Troop
from engine.rules.common.charts import NO_SAVE
from engine.rules.common.equipment import movement_of


def stat_line(troop: Troop, armour: int) -> tuple[tuple[str, str], ...]:
    profile = troop.profile._replace(movement=movement_of(troop))
    stats = (
        (name, str(value or "–")) for name, value in zip(CHARACTERISTICS, profile, strict=True)
    )
    return (*stats, ("Sv", "–" if armour >= NO_SAVE else f"{armour}+"))


def kit_tags(troop: Troop, *first: str) -> tuple[str, ...]:
    kit = (troop.melee, troop.missile, troop.artillery, *troop.armour)
    tags = (*first, *(item.name for item in kit if item is not None), *troop.rules)
    return tuple({tag.lower(): tag[0].upper() + tag[1:] for tag in tags}.values())
