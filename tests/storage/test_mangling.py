"""Any damage to a file gives a clear error, or a file that still works."""

import copy
import json
import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.campaigns.ledger import open_ledger
from engine.errors import BadInput
from engine.reports.scene import scene_of
from engine.storage.armies import load_army
from engine.storage.files import LARGEST_FILE, LARGEST_TOML
from engine.storage.glancing import view_in
from engine.storage.recording import Recording
from engine.storage.save_format import Unusable
from engine.storage.save_list import list_saves
from engine.storage.saves import load_game, save_game, save_path
from engine.storage.scenarios import read_folder
from engine.storage.scribe import encode
from engine.storage.settings import DEFAULTS, read_settings
from engine.storage.sitting import start_sitting
from tests.campaigns.club import THREE, Club
from tests.scenarios.plain import write_plain
from tests.storage.duel import ARMY, begin
from tests.umpire.whims import play_under_whims

GONE = object()
ODD_VALUES = (
    *(GONE, None, True, 0, -1, 3, 10**30, 0.5, -1e308, float("nan")),
    *("", "south", "<b>\0é", "\ud800", [], [[]], [0, 0], [1, 2, [3]], {}, {"x": [1]}),
)
TERMS = {
    "victory": {"kills": False, "lead": 10, "tie": "north"},
    "objectives": {"hill": {"title": "Hill", "zone": "middle", "kind": "hold", "points": 100}},
}


def mangles(examples):
    quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    return lambda test: settings(max_examples=examples, derandomize=True, **quiet)(
        given(seed=st.integers(0, 2**32))(test)
    )


def mangled(document, seed, values=ODD_VALUES):
    """With one value, at any depth, replaced or taken out."""
    random, node = Random(seed), (document := copy.deepcopy(document))
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], dict | list)) or random.random() < 0.12:
            break
        node = node[key]
    if (value := random.choice(values)) is GONE:
        del node[key]
    else:
        node[key] = value
    return document


def mangled_toml(text, seed):
    if seed % 4 == 0:
        cut = Random(seed).randrange(len(text))
        return text[:cut] + Random(seed).choice(("", '"', "[", "\0", "\n=")) + text[cut + 9 :]
    values = [value for value in ODD_VALUES if value not in (None, "\ud800")]
    return tomlkit.dumps(mangled(tomllib.loads(text), seed, values))


@pytest.fixture
def umpired(home):
    """A save that has a history, and the umpire's rulings in it."""
    wood = {"kind": "wood", "at": [24, 18], "size": [6, 6]}
    folder = write_plain(home / "scenarios" / "plain", "skirmish", features=[wood])
    play_under_whims(sitting := start_sitting(folder, 1), 1, share=0.7, most=24)
    save_game(sitting, path := save_path("game"))
    sound = path.read_bytes()
    return lambda seed: open_mangled_save(sound, seed)


def open_mangled_save(sound, seed):
    document = json.loads(sound)
    part = Random(seed).choice(("history", "history", "bookmark", "bookmark", "log", None))
    damage = mangled(document, seed) if part is None else {part: mangled(document[part], seed)}
    (path := save_path("game")).write_text(
        json.dumps(damage if part is None else document | damage, separators=(",", ":")) + "\n"
    )
    assert len(list_saves()) == 1
    with suppress(BadInput, Unusable):
        view_in(path)
    with suppress(BadInput):
        sitting = load_game(path, "restart")
        scene_of(sitting.match.game)
        encode(sitting, "plain")
        recording = Recording.of(sitting)
        for index, frame in enumerate(recording.reel.frames):
            recording.when(frame)
            scene_of(recording.shown(recording.reel.state(index)))


@mangles(20)
def test_a_mangled_save(umpired, seed):
    umpired(seed)


def test_half_a_character_is_refused(duel):
    save_game(begin(duel), path := save_path("game"))
    path.write_bytes(path.read_bytes().replace(b"Duel", rb"\ud83d\udc09"))
    assert load_game(path).match.setup.scenario.title == "\N{DRAGON}"
    path.write_bytes(path.read_bytes().replace(rb"\udc09", b""))
    with pytest.raises(BadInput, match="half a character"):
        load_game(path)


@pytest.fixture
def scenario(home):
    folder = write_plain(home / "scenarios" / "plain", "skirmish", **TERMS).path
    stream = {"kind": "water", "course": [[0, 18], [20, 20], [48, 16]], "width": 4, "current": True}
    table = tomllib.loads((folder / "table.toml").read_text()) | {"features": [stream]}
    return folder, {
        "table.toml": tomlkit.dumps(table),
        "scenario.toml": (folder / "scenario.toml").read_text(),
    }


def open_mangled_scenario(folder, texts, seed):
    chosen = Random(seed).choice(list(texts))
    for name, text in texts.items():
        (folder / name).write_text(mangled_toml(text, seed) if name == chosen else text, "utf-8")
    with suppress(BadInput):
        start_sitting(read_folder(folder), 1)


@mangles(30)
def test_a_mangled_scenario(scenario, seed):
    open_mangled_scenario(*scenario, seed)


@mangles(40)
def test_mangled_settings_and_armies(tmp_path, seed):
    usual = tomlkit.dumps(DEFAULTS.model_dump())
    for text, read in ((usual, read_settings), (ARMY, lambda path: load_army(str(path)))):
        (file := tmp_path / "file.toml").write_text(mangled_toml(text, seed), "utf-8")
        try:
            read(file)
        except BadInput as error:
            assert "file.toml" in str(error)


@pytest.fixture
def season(tmp_path):
    return json.loads(Club(tmp_path / "club.json", Anna=THREE).ledger.path.read_bytes())


@mangles(40)
def test_a_mangled_campaign(season, tmp_path, seed):
    (file := tmp_path / "mangled.json").write_text(json.dumps(mangled(season, seed)))
    try:
        open_ledger(file)
    except BadInput as error:
        assert "mangled.json" in str(error)


@pytest.mark.parametrize("depth", [101, 5000])
def test_nesting_has_a_limit(duel, depth):
    nest = "[" * depth + "]" * depth
    save_game(begin(duel), path := save_path("game"))
    path.write_text(path.read_text("utf-8").replace('"log":[]', f'"log":{nest}'), "utf-8")
    (duel / "table.toml").write_text(f"zones = {nest}")
    for read in (lambda: load_game(path), lambda: begin(duel)):
        with pytest.raises(BadInput, match="nested more than 100 levels"):
            read()


def test_size_has_a_limit(duel, tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    for read in (load_game, open_ledger):
        with pytest.raises(BadInput, match=r"huge\.json is more than 100 MB"):
            read(path)
    (duel / "table.toml").write_text("#" * (LARGEST_TOML + 1))
    with pytest.raises(BadInput, match=r"table\.toml: it is more than 2 MB"):
        begin(duel)
