"""Taking a game up again under its scenario's files as they now stand."""

from contextlib import suppress
from dataclasses import replace

from engine.armies.lists import Army
from engine.core.bookmark import Bookmark
from engine.core.log import LogEntry
from engine.core.match import Match
from engine.core.options import OptionValue
from engine.core.rules import Rules
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.core.state import State
from engine.core.units import SideId
from engine.errors import BadInput, ReplayDiffers
from engine.storage.files import read_toml
from engine.storage.save_format import SavedBookmark, SaveFile, Unusable, read_bookmark
from engine.storage.scenarios import ScenarioFolder, load_rules, make_setup, read_folder
from engine.storage.sitting import Sitting
from engine.table.terrain import Feature, Shifted, Table

RELOAD_RULE = "game.reload"
RELOADED = "The scenario is reloaded"


class NoLongerFits(BadInput):
    """The files are sound, but this game cannot go on under them."""


def reloaded(sitting: Sitting) -> Sitting:
    """The same game under new scripts, table and terms. `sitting` itself is never changed."""
    folder, old = read_folder(sitting.folder.path), sitting.match
    setup = _new_setup(folder, old.setup)
    rules = load_rules(folder, setup)
    bookmark, text = _carried_over(old, setup, rules), RELOADED
    try:
        match = Match(setup, rules, bookmark, old.log, old.history.pages())
    except ReplayDiffers:
        match = Match(setup, rules, bookmark.checkpoint, old.log, old.history.pages())
        text += ", and the action in progress starts again"
    state = match.state
    match.log.append(LogEntry(state.turn, state.side, state.phase, RELOAD_RULE, text))
    return replace(sitting, folder=folder, match=match, players=dict(sitting.players))


def restarted(sitting: Sitting) -> Sitting:
    """A new game from the files as they now stand, with the same seed, choices and players."""
    folder, old = read_folder(sitting.folder.path), sitting.match.setup
    setup = make_setup(folder, old.seed, _options(folder.scenario, old))
    if folder.scenario.rules == old.scenario.rules:
        chosen = {s: army for s, army in _chosen_armies(sitting).items() if s in setup.armies}
        setup = Setup.model_validate(_fields(setup) | {"armies": setup.armies | chosen})
    players = dict(zip(folder.scenario.sides, sitting.players.values(), strict=True))
    return Sitting(folder, Match(setup, load_rules(folder, setup)), players)


def _chosen_armies(sitting: Sitting) -> dict[SideId, Army]:
    """A game does not record who chose its armies, so they are told from the usual by name."""
    old = sitting.match.setup
    try:
        usual = make_setup(sitting.folder, old.seed, old.options).armies
    except BadInput:
        return {}
    return {s: army for s, army in old.armies.items() if s in usual and army.name != usual[s].name}


def _fields(setup: Setup) -> dict[str, object]:
    """Unlike a copy, without what it has worked out from them."""
    return {name: getattr(setup, name) for name in Setup.model_fields}


def _new_setup(folder: ScenarioFolder, old: Setup) -> Setup:
    """The armies stay as they were, because they are already on the table."""
    scenario = folder.scenario
    if (scenario.rules, set(scenario.sides)) != (old.scenario.rules, set(old.scenario.sides)):
        raise NoLongerFits(f"{folder.file} now has other sides, or another rule set.")
    if old.modules or old.briefs:  # A campaign or an earlier battle gave it names and roles.
        sides = {
            key: side.model_copy(update={"name": old.scenario.sides[key].name})
            for key, side in scenario.sides.items()
        }
        roles = scenario.roles | old.scenario.roles
        scenario = scenario.model_copy(update={"sides": sides, "roles": roles})
    options = _options(scenario, old)
    table = read_toml(folder.path / "table.toml", Table, options)
    changes = {"scenario": scenario, "options": options, "table": table}
    return Setup.model_validate(_fields(old) | changes)


def _options(scenario: Scenario, old: Setup) -> dict[str, OptionValue]:
    """What the players chose stays if it still can. What they left alone follows its default."""
    values = scenario.read_options({})
    for name, option in old.scenario.options.items():
        if name in values and old.options[name] != option.initial:
            with suppress(BadInput):
                values[name] = scenario.options[name].read(name, old.options[name])
    return values


def _on_new_table(state: State, old: Table, new: Table) -> State:
    """Terrain stays where the umpire put it, unless its author has since changed or removed it."""
    terrain: list[Feature] = []
    for piece in state.terrain:
        if not isinstance(piece, Shifted) or old.features == new.features:
            terrain.append(piece)
        elif (own := old.features[piece.instead_of]) in new.features:
            terrain.append(piece.model_copy(update={"instead_of": new.features.index(own)}))
    return state.changed(terrain=tuple(terrain))


def _carried_over(old: Match, setup: Setup, rules: Rules) -> Bookmark:
    """Written and read as a save would be, so that its records become the new scripts' classes."""
    bookmark = old.bookmark
    checkpoint, state = (
        _on_new_table(each, old.setup.table, setup.table)
        for each in (bookmark.checkpoint, bookmark.state)
    )
    try:
        written = SavedBookmark.model_construct(
            checkpoint=old.codec.encode(checkpoint),
            journal=bookmark.journal,
            state=old.codec.encode(state),
            rule=bookmark.rule,
        )
        pages = tuple(old.history.pages())
    except (KeyError, TypeError, ValueError) as error:
        raise NoLongerFits(f"The game holds something that cannot be saved: {error}.") from error
    saved = SaveFile.model_construct(
        setup=setup, bookmark=written, log=tuple(old.log), history=pages
    )
    try:
        return read_bookmark(saved, rules)
    except Unusable as error:
        cause = str(error).partition(": ")[2]
        raise NoLongerFits(
            f"The game holds something that the scripts have lost: {cause}."
        ) from None
