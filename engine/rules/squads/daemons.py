"""Daemons: their save, and the gifts of their four gods."""

from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Model, Unit
from engine.rules.squads.charges import DEFENSIVE_GRENADES
from engine.rules.squads.joining import MayJoin
from engine.rules.squads.keywords import FURIOUS_CHARGE, RENDING, SHROUDED
from engine.rules.squads.queries import Attack, RunBonus, Saves
from engine.rules.squads.traits import DAEMON, FLEET, SLOW, all_have

daemons = Module("daemons")

KHORNE = daemons.enforces("Daemon of Khorne", implies=(DAEMON, FURIOUS_CHARGE))
NURGLE = daemons.enforces("Daemon of Nurgle", implies=(DAEMON, SHROUDED, SLOW, DEFENSIVE_GRENADES))
SLAANESH = daemons.enforces("Daemon of Slaanesh", implies=(DAEMON, FLEET, RENDING))
TZEENTCH = daemons.enforces("Daemon of Tzeentch", implies=(DAEMON,))
GODS = (KHORNE, NURGLE, SLAANESH, TZEENTCH)
DAEMONIC_SAVE = 5


def god_of(game: Game, holder: Unit | Model) -> str | None:
    return next((god for god in GODS if game.has_rule(holder, god)), None)


@daemons.adjusts(Saves)
def daemonic_save(game: Game, saves: Saves) -> Saves:
    if not game.has_rule(saves.model, DAEMON):
        return saves
    return replace(
        saves,
        invulnerable=min(saves.invulnerable, DAEMONIC_SAVE),
        rerolls_ones=game.has_rule(saves.model, TZEENTCH),
    )


@daemons.adjusts(RunBonus)
def quicksilver(game: Game, bonus: RunBonus) -> RunBonus:
    if not all_have(game, bonus.unit, SLAANESH):
        return bonus
    is_mounted = all(model.troop.type is TroopType.CAVALRY for model in bonus.unit.models)
    return replace(bonus, inches=bonus.inches + (6 if is_mounted else 3))


@daemons.adjusts(MayJoin)
def one_god(game: Game, query: MayJoin) -> MayJoin:
    pair = (query.character, query.host)
    kinds = {(god_of(game, unit), game.has_rule(unit, DAEMON)) for unit in pair}
    return query if len(kinds) == 1 else replace(query, allowed=False)


@daemons.adjusts(Attack)
def mark_of_the_god(game: Game, attack: Attack) -> Attack:
    god = god_of(game, attack.model)
    return attack if god is None else replace(attack, kinds=(*attack.kinds, god))
