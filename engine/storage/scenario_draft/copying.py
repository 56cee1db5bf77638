"""Going on with a draft in a copy of its folder, so that a shipped scenario stays as it is."""

from functools import cache
from itertools import chain, count

from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.rewriting import Document
from engine.storage.scenario_draft.versions import Version, read_version
from engine.storage.scenarios import installed_folders, read_folder
from engine.storage.shipped import is_shipped
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import approve

LONGEST_TITLE = 48


def title_for_copy(draft: ScenarioDraft) -> str:
    """One that is free: the draft's own, if its author has changed it."""
    title = draft.scenario.title[:LONGEST_TITLE]
    if title == draft.saved.scenario.title or not any(map(str.isalnum, title)):
        title = f"My {draft.saved.scenario.title}"
    taken = {path.name for path in installed_folders()}
    titles = (f"{title} {number}" if number > 1 else title for number in count(1))
    return next(t for t in titles if not (place_for(t).exists() or place_for(t).name in taken))


def save_as_copy(draft: ScenarioDraft, title: str) -> None:
    """Its scripts are trusted only if they are copies of the game's own."""
    original, source = read_folder(draft.path), read_version(draft.path).documents().scenario
    copy = new_scenario(place_for(title), original, title=title)
    if is_shipped(original.path):
        approve(copy)
    made = read_version(copy.path).documents().scenario
    olds, news = (chain(*_module_lists(each)) for each in (source, made))
    renamed = dict(zip(olds, news, strict=True))

    @cache
    def adapted(text: str) -> str:
        files = (version := Version(text, "")).documents()
        files.scenario = {k: v for k, v in files.scenario.items() if k in made or k not in source}
        files.scenario |= {key: made[key] for key in ("id", "title")}
        for names in _module_lists(files.scenario):
            names[:] = [renamed.get(name, name) for name in names]
        return version.holding(files).scenario_text

    draft.move_to(copy.path, lambda each: Version(adapted(each.scenario_text), each.table_text))
    draft.save()


def _module_lists(scenario: Document) -> list[list[str]]:
    options = scenario.get("options", {}).values()
    added = (names for option in options for names in option.get("modules", {}).values())
    return [scenario.get("modules", []), *added]
