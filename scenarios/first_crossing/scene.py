"""What the coach looks at."""

from engine.api import Coaching, Game, Shape, SideId, Unit

LEARNER, ENEMY = SideId("empire"), SideId("chaos")


def hamlet(game: Game) -> Shape:
    return game.table.zone("hamlet")


def troops(game: Game, name: str) -> Unit | None:
    """None once they have left the table."""
    return next((unit for unit in game.units() if unit.name == name), None)


def has_done(asked: Coaching, *rules: str, since: int = 0) -> bool:
    """Whether the log has the learner under any of these rules, from the turn `since`."""
    return any(e.rule in rules and e.actor == LEARNER and e.turn >= since for e in asked.log)


def latest(game: Game, asked: Coaching, rule: str) -> str:
    """What the log last said under a rule, in this turn or the one before."""
    recent = (entry for entry in reversed(asked.log) if entry.turn >= game.state.turn - 1)
    return next((entry.text for entry in recent if entry.rule == rule), "")
