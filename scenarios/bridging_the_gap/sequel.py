"""The Pitched Battle that follows the raid, with initiative, stragglers or flank_march added."""

from dataclasses import replace

from engine.api import Aftermath, BattleSetup, Game, Module, Sequel

from .muster import attacker

sequel = Module("sequel")

NARROW_WIN = 30
ATTACKER, DEFENDER = "north", "south"
FULL_ARMIES = {
    "beastmen-elves": ("beastmen-2000", "high-elves-2000"),
    "chaos-empire": ("chaos-2000", "empire-2000"),
    "undead-dwarfs": ("vampire-counts-2000", "dwarfs-2000"),
}
CONSEQUENCES = {
    ATTACKER: (
        "The defender deploys first, and the attacker moves first.",
        "flank_march",
        "Two attacking units may march round the flank.",
    ),
    DEFENDER: (
        "The attacker deploys first, and the defender moves first.",
        "stragglers",
        "Each attacking unit may be late.",
    ),
}
"""For each winner: what any win brings, then the script and the words for a big one."""


@sequel.adjusts(Aftermath)
def the_armies_come_up(game: Game, aftermath: Aftermath) -> Aftermath:
    result = aftermath.result
    sides = {attacker(game): ATTACKER, game.opponent(attacker(game)): DEFENDER}
    roles, scripts = {"attacker": ATTACKER}, []
    summary = "The raid was drawn, so neither army has an advantage."
    if result.verdict.winner is not None:
        roles["victor"], scripts = sides[result.verdict.winner], ["initiative"]
        summary, script, more = CONSEQUENCES[roles["victor"]]
        if result.margin > NARROW_WIN:
            summary, scripts = f"{summary} {more}", [*scripts, script]
    armies = FULL_ARMIES.get(str(game.option("matchup", "")), ())
    battle = BattleSetup(
        scenario="pitched-battle",
        armies=dict(zip(sides.values(), armies, strict=False)),
        names={new: game.side_name(old) for old, new in sides.items()},
        modules=tuple(f"bridging_the_gap.{script}" for script in scripts),
        roles=roles,
    )
    return replace(aftermath, sequel=Sequel("Fight the battle", summary, battle, sides))
