"""Changing a draft's sides, length, objectives, victory conditions and borrowed rules."""

from engine.core.options import Option
from engine.core.scenario import Scenario
from engine.core.terms import Victory
from engine.core.units import SideId
from engine.errors import BadInput
from engine.rules.rule_sets import RULE_SETS
from engine.storage.army_shelf import Shelved, shelved_armies
from engine.storage.files import is_file
from engine.storage.lending import Loan, loans_for
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.pieces import check_name, new_key
from engine.storage.scenario_draft.rewriting import Document

MOST_TURNS = 99
USUAL_TURNS = {"title": "Turns", "rule": "game.length", "default": 6, "range": [1, 30]}
USUAL_OBJECTIVE = {"kind": "hold", "points": 100}


def put(draft: ScenarioDraft, keys: tuple[str, ...], value: object) -> None:
    """Set one value of scenario.toml. None removes it."""
    with draft.editing() as files:
        table = files.scenario
        for key in keys[:-1]:
            table = table.setdefault(key, {})
        if value is None:
            table.pop(keys[-1], None)
        else:
            table[keys[-1]] = value
        _drop_if_empty(files.scenario, "objectives", "roles")


def turns_of(draft: ScenarioDraft) -> Option | None:
    """The option that limits the game's length, if it has one."""
    return draft.scenario.options.get(draft.scenario.length)


def set_turns(draft: ScenarioDraft, turns: int) -> None:
    with draft.editing(run="turns") as files:
        if not (name := draft.scenario.length):
            del files.scenario["length"]
        option = files.scenario.setdefault("options", {}).setdefault(
            name or "turns", {**USUAL_TURNS}
        )
        if "choices" in option:
            option["choices"] = [turns, *(each for each in option["choices"] if each != turns)]
        else:
            low, high = option["range"]
            option |= {"default": turns, "range": [min(low, turns), max(high, turns)]}


def armies_for(rules: str) -> list[Shelved]:
    """Those that can play under a rule set, and first those that were picked for it."""
    objection_to = RULE_SETS[rules].objection_to
    able = [each for each in shelved_armies() if each.army and not objection_to(each.army)]
    return sorted(able, key=lambda each: each.file is None or each.file.rules != rules)


def rename_side(draft: ScenarioDraft, key: SideId, name: str) -> None:
    """A deployment zone that is named after it follows."""
    if not name:
        raise BadInput("A side needs a name.")
    check_name(name)
    side = draft.scenario.sides[key]
    with draft.editing() as files:
        files.scenario["sides"][key]["name"] = name
        if (zone := files.table.get("zones", {}).get(side.deploys, {})).get("name") == side.name:
            zone["name"] = name


def set_army(draft: ScenarioDraft, side: str, army: str) -> None:
    put(draft, ("sides", side, "army"), army)


def set_rule_set(draft: ScenarioDraft, rules: str) -> None:
    """The sides take armies that suit it."""
    if rules == draft.scenario.rules:
        return
    if has_scripts(draft):
        raise BadInput(f"Its scripts are written for the {draft.scenario.rules} rules.")
    armies = [each for each in armies_for(rules) if each.army and each.army.units]
    points = [each.army.points if each.army else 0 for each in armies]
    rival = min(range(1, len(armies)), key=lambda at: abs(points[at] - points[0]), default=0)
    with draft.editing() as files:
        files.scenario["rules"] = rules
        for side, at in zip(files.scenario["sides"].values(), (0, rival), strict=True):
            side["army"] = armies[at].key


def has_scripts(draft: ScenarioDraft) -> bool:
    return any("." in name for name in draft.scenario.modules_with(None))


def victory_of(draft: ScenarioDraft) -> Victory:
    return draft.scenario.victory or Victory()


def set_victory(draft: ScenarioDraft, key: str, value: object) -> None:
    put(draft, ("victory", key), value)


def add_objective(draft: ScenarioDraft, zone: str) -> None:
    title = draft.table.zones[zone].name or zone
    entry = {"title": title, "zone": zone, **USUAL_OBJECTIVE}
    put(draft, ("objectives", new_key(zone, draft.scenario.objectives)), entry)


def set_objective_kind(draft: ScenarioDraft, key: str, kind: str) -> None:
    with draft.editing() as files:
        objective = files.scenario["objectives"][key]
        objective["kind"] = kind
        if kind != "escape":
            objective.setdefault("points", USUAL_OBJECTIVE["points"])


def loans_to(draft: ScenarioDraft) -> list[Loan]:
    """A copy of a lender borrows its own scripts, and not the originals beside them."""
    return [Loan(_as_own(loan.lender, draft), loan.key) for loan in loans_for(draft.scenario.rules)]


def _as_own(lender: Scenario, draft: ScenarioDraft) -> Scenario:
    names = {
        name: name.rpartition(".")[2] for lend in lender.lends.values() for name in lend.modules
    }
    is_copy = all(is_file(draft.path / f"{stem}.py") for stem in names.values())
    if lender.id == draft.scenario.id or not is_copy:
        return lender
    used = {name.rpartition(".")[2]: name for name in draft.scenario.modules}
    own = {name: used.get(stem, f"{draft.scenario.id}.{stem}") for name, stem in names.items()}
    lends = {
        key: lend.model_copy(update={"modules": tuple(own[name] for name in lend.modules)})
        for key, lend in lender.lends.items()
    }
    return lender.model_copy(update={"lends": lends})


def borrow(draft: ScenarioDraft, loan: Loan) -> None:
    """With all that it needs, in place of what it excludes, and with a guess at each role."""
    with draft.editing() as files:
        modules = files.scenario.setdefault("modules", [])
        roles: dict[str, str] = {}
        for each in loan.with_its_needs():
            for rival in (Loan(each.lender, key) for key in each.lend.excludes):
                if rival.is_taken_by(draft.scenario):
                    modules[:] = [name for name in modules if name not in rival.lend.modules]
            modules += [name for name in each.lend.modules if name not in modules]
            roles |= _cast(draft, each, roles)
        if roles:
            files.scenario.setdefault("roles", {}).update(roles)


def give_back(draft: ScenarioDraft, loan: Loan, among: list[Loan]) -> None:
    """With whatever needs it, and the roles and options that nothing else then uses."""
    taken = [each for each in among if each.is_taken_by(draft.scenario)]
    going = [each for each in taken if loan in each.with_its_needs()]
    staying = [each for each in taken if each not in going]
    kept = {name for each in staying for name in each.lend.modules}
    gone = {name for each in going for name in each.lend.modules} - kept
    with draft.editing() as files:
        scenario = files.scenario
        scenario["modules"] = [name for name in draft.scenario.modules if name not in gone]
        # A script of its own may read any of them.
        if set(scenario["modules"]) <= kept:
            needed = {role for each in staying for role in each.lend.roles}
            for role in {role for each in going for role in each.lend.roles} - needed:
                scenario.get("roles", {}).pop(role, None)
            read = {name for each in staying for name in each.lend.options}
            for name in {name for each in going for name in each.lend.options} - read:
                scenario.get("options", {}).pop(name, None)
        _drop_if_empty(scenario, "roles", "modules", "options")


def offer_options(draft: ScenarioDraft, loan: Loan, is_offered: bool) -> None:
    """Whether players may choose the borrowed rules' options, or always have the defaults."""
    with draft.editing() as files:
        options = files.scenario.setdefault("options", {})
        for name, option in loan.options.items():
            if is_offered:
                kept = option.model_dump(mode="json", exclude={"armies"}, exclude_defaults=True)
                options.setdefault(name, kept)
            else:
                options.pop(name, None)
        _drop_if_empty(files.scenario, "options")


def _cast(draft: ScenarioDraft, loan: Loan, so_far: dict[str, str]) -> dict[str, str]:
    """The side that goes first takes the part of the lender's, and a zone goes by its name."""
    scenario, lender, zones = draft.scenario, loan.lender, draft.table.zones
    second = next(side for side in scenario.sides if side != scenario.first)
    cast = {}
    for role, part in loan.lend.roles.items():
        if role in scenario.roles or role in so_far:
            continue
        if part.kind == "side":
            is_first = lender.roles.get(role, lender.first) == lender.first
            cast[role] = str(scenario.first if is_first else second)
        elif alike := [key for key in (role, lender.roles.get(role)) if key and key in zones]:
            cast[role] = alike[0]
    return cast


def _drop_if_empty(scenario: Document, *keys: str) -> None:
    for key in keys:
        if not scenario.get(key):
            scenario.pop(key, None)
