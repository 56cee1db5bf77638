import tomllib

import pytest

from engine.errors import BadInput
from engine.storage.scenario_draft import pieces, terms
from engine.storage.scenario_draft.copying import save_as_copy
from engine.storage.scenario_draft.draft import ChangedOnDisk, ScenarioDraft
from engine.storage.scenario_draft.rewriting import rewritten
from engine.storage.scenario_draft.snags import snags_of
from engine.storage.scenarios import find_scenario, list_scenarios, read_folder
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import is_trusted

TABLE = """\
width = 72.0  # six feet
depth = 48

features = [  # bottom first
    # The heights
    {kind='hill', at=[10.50, 20], size=[8, "$turns"]},  # the knoll

    # The farm
    { kind = "building", at = [12, 2e1], size = [4, 3] },
    { kind = "wood", corners = [
        [30, 20],  # oak
        [36, 20],
        [33, 26],
    ] }  # last
]

[zones]
south = { at = [36, 6], size = [72, 12] }  # home

# Theirs
[zones.north]
at = [36, 42]  # middle
size = [72, 12]
"""
SECTIONS = """\
width = 72
depth = 48
zones.south = { at = [36, 6], size = [72, 12] }
zones.north = { at = [36, 42], size = [72, 12] }

[[features]]
kind = "hill"  # the knoll
at = [10, 20]
size = [8, 8]

[[features]]
kind = "building"
at = [12, 20]
size = [4, 3]
"""
HOUSE = {"kind": "building", "at": [50, 24], "size": [4, 3]}


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))


def draft_of(table=None, rules="regiments"):
    path = new_scenario(place_for("Trial"), blank=rules).path
    if table is not None:
        (path / "table.toml").write_bytes(table if isinstance(table, bytes) else table.encode())
    return ScenarioDraft(path)


def said(draft):
    return " ".join(snag.text for snag in snags_of(draft, terms.loans_to(draft)))


@pytest.mark.parametrize(
    ("place", "changes", "old", "new"),
    [
        (0, {"at": [10.5, 22]}, "[10.50, 20]", "[10.50, 22]"),
        (0, {"size": [9, 3]}, '[8, "$turns"]', '[9, "$turns"]'),
        (1, {"angle": 15}, "size = [4, 3] }", "size = [4, 3], angle = 15 }"),
        (2, {"corners": [[29, 20], [36, 20], [33, 26]]}, "[30, 20]", "[29, 20]"),
        ("south", {"name": "Camp"}, "12] }  # home", '12], name = "Camp" }  # home'),
        ("north", {"at": [36, 41]}, "[36, 42]", "[36, 41]"),
    ],
)
def test_an_edit_changes_its_own_value_alone(place, changes, old, new):
    pieces.amend(draft := draft_of(TABLE), place, changes)
    assert draft.version.table_text == TABLE.replace(old, new)


def test_a_remark_goes_with_its_piece_and_other_comments_stay():
    draft = draft_of(TABLE)
    pieces.restack(draft, 0, 1)
    pieces.add_feature(draft, HOUSE)
    pieces.remove(draft, 0)
    text = draft.version.table_text
    assert [each.kind for each in draft.table.features] == ["hill", "wood", "building"]
    assert """{kind='hill', at=[10.50, 20], size=[8, "$turns"]},  # the knoll\n""" in text
    assert text.count("#") == TABLE.count("#")


def test_a_table_written_in_sections_and_dotted_keys_is_edited_in_that_style():
    draft = draft_of(SECTIONS)
    pieces.amend(draft, 0, {"at": [11, 20]})
    assert draft.version.table_text == SECTIONS.replace("[10, 20]", "[11, 20]")
    pieces.restack(draft, 0, 1)
    pieces.add_feature(draft, HOUSE)
    pieces.duplicate(draft, "south")
    pieces.remove(draft, 0)
    assert [each.kind for each in draft.table.features] == ["hill", "building"]
    assert len(draft.table.zones) == 3
    assert draft.version.table_text.count("[[features]]") == 2
    assert '"hill"  # the knoll' in draft.version.table_text
    for _ in range(2):
        pieces.remove(draft, 0)
    pieces.add_feature(draft, HOUSE)
    assert len(draft.table.features) == 1


def test_any_text_can_be_written():
    wanted = {"title": 'a "b" \\ # c\n{é}', "zones": {"a b": {"name": "]"}}}
    assert tomllib.loads(rewritten("title = 'x'", wanted)) == wanted


def test_saving_keeps_windows_line_ends_and_leaves_the_other_file_alone():
    raw = b"\xef\xbb\xbf" + TABLE.replace("\n", "\r\n").encode()
    draft = draft_of(raw)
    untouched = (draft.path / "scenario.toml").stat()
    pieces.amend(draft, "north", {"at": [36, 41]})
    draft.save()
    assert (draft.path / "table.toml").read_bytes() == raw.replace(b"[36, 42]", b"[36, 41]")
    assert (draft.path / "scenario.toml").stat().st_ino == untouched.st_ino


def test_a_refused_edit_changes_nothing():
    draft = draft_of(TABLE)
    with pytest.raises(BadInput, match="without crossing"):
        pieces.amend(draft, 2, {"corners": [[0, 0], [4, 4], [4, 0], [0, 4]]})
    with pytest.raises(BadInput, match="title: should not be blank"):
        terms.put(draft, ("title",), " ")
    with pytest.raises(BadInput, match="Unknown option 'x'"):
        pieces.overwrite(draft, 1, "size", [4, "$x"])
    with pytest.raises(BadInput, match="cannot begin with"):
        pieces.rename(draft, 1, "$5 Inn")
    assert draft.is_saved and not draft.can_undo


def test_a_file_that_changed_only_on_disk_is_taken_in():
    draft = draft_of(TABLE)
    terms.put(draft, ("title",), "Mine")
    (draft.path / "table.toml").write_text(theirs := TABLE.replace("depth = 48", "depth = 50"))
    draft.save()
    assert (draft.table.depth, read_folder(draft.path).scenario.title) == (50, "Mine")
    assert (draft.path / "table.toml").read_text() == theirs


@pytest.mark.parametrize("keeps_mine", [True, False])
def test_a_file_that_changed_in_both_places_loses_neither_version(keeps_mine):
    draft = draft_of(TABLE)
    pieces.add_feature(draft, HOUSE)
    mine, file = draft.version.table_text, draft.path / "table.toml"
    file.write_text(theirs := TABLE + "# by hand\n")
    with pytest.raises(ChangedOnDisk):
        draft.save()
    assert file.read_text() == theirs
    (kept,) = draft.save_regardless() if keeps_mine else draft.take_from_disk()
    assert [file.read_text(), kept.read_text()] == (
        [mine, theirs] if keeps_mine else [theirs, mine]
    )
    assert draft.is_saved


def test_a_draft_whose_file_has_gone_can_still_be_saved():
    draft = draft_of(TABLE)
    terms.put(draft, ("title",), "Mine")
    (draft.path / "table.toml").unlink()
    draft.save()
    assert (draft.path / "table.toml").read_text() == TABLE


def test_undoing_past_a_copy_never_brings_back_the_originals_name():
    draft = ScenarioDraft(find_scenario("jengen").path)
    terms.set_turns(draft, 5)
    save_as_copy(draft, "Short Night")
    assert is_trusted(draft.path)
    draft.undo()
    assert (draft.scenario.id, terms.turns_of(draft).initial) == ("short-night", 7)
    assert draft.scenario.modules == read_folder(draft.path).scenario.modules


def test_a_copy_of_a_lender_shows_its_own_scripts_as_ticked():
    draft = ScenarioDraft(new_scenario(place_for("Gap"), find_scenario("bridging-the-gap")).path)
    own = [loan for loan in terms.loans_to(draft) if loan.lender.id == "bridging-the-gap"]
    assert own and all(loan.is_taken_by(draft.scenario) for loan in own)


def test_whatever_lies_against_an_edge_follows_it_when_the_table_is_resized():
    draft = draft_of()
    pieces.add_feature(draft, {"kind": "river", "course": [[0, 20], [72, 24]], "width": 3})
    pieces.resize_table(draft, 48, 60)
    assert draft.table.zone("north").bounds == pytest.approx((0, 48, 48, 60))
    assert draft.table.zone("south").bounds == pytest.approx((0, 0, 48, 12))
    assert draft.table.features[0].course == ((0, 20), (48, 24))


def test_the_shipped_scenarios_have_no_problems():
    assert {said(ScenarioDraft(folder.path)) for folder in list_scenarios()} == {""}


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda d: pieces.remove(d, "north"), "no zone for North to deploy in"),
        (lambda d: pieces.amend(d, "north", {"at": [36, 14]}), "zones overlap"),
        (lambda d: pieces.amend(d, "north", {"size": [6, 6]}), "may not fit"),
        (lambda d: terms.put(d, ("sides", "north", "facing"), 90), "facing away"),
        (lambda d: terms.set_army(d, "north", "nobody"), "cannot be read"),
        (lambda d: terms.set_army(d, "north", "garrison-1000"), "army of squads"),
        (lambda d: terms.put(d, ("victory",), None), "Nobody can win"),
        (lambda d: terms.put(d, ("modules",), ["trial.lost"]), "no script lost.py"),
        (
            lambda d: pieces.add_feature(d, {"kind": "water", "at": [36, 24], "size": [72, 4]}),
            "keeps the sides apart",
        ),
    ],
)
def test_a_problem_is_told_in_plain_words(edit, words):
    draft = draft_of()
    assert said(draft) == ""
    edit(draft)
    assert words in said(draft)


@pytest.mark.parametrize("rules", ["regiments", "skirmish", "squads"])
def test_each_rule_can_be_borrowed_and_given_back_without_a_trace(rules):
    draft = draft_of(rules="skirmish" if rules == "regiments" else "regiments")
    terms.set_rule_set(draft, rules)
    assert said(draft) == ""
    before, loans = draft.version.documents(), terms.loans_to(draft)
    for loan in loans:
        terms.borrow(draft, loan)
        terms.offer_options(draft, loan, True)
        assert all(each.is_taken_by(draft.scenario) for each in loan.with_its_needs())
        assert "needs a side" not in said(draft)
        for each in loan.with_its_needs():
            terms.give_back(draft, each, loans)
        assert draft.version.documents() == before


def test_a_borrowed_rule_that_starts_on_the_water_warns_of_a_dry_zone():
    draft = draft_of()
    pieces.add_feature(draft, {"kind": "water", "at": [36, 24], "size": [72, 16]})
    terms.borrow(draft, next(loan for loan in terms.loans_to(draft) if loan.key == "rafts"))
    zone = draft.scenario.sides[draft.scenario.roles["attacker"]].deploys
    assert f"{zone.capitalize()} is dry" in said(draft)
    pieces.amend(draft, zone, {"at": [36, 24]})
    assert "is dry" not in said(draft)


def test_a_misspelt_rule_set_on_disk_is_not_taken_into_an_open_draft():
    draft = draft_of()
    file = draft.path / "scenario.toml"
    file.write_text(file.read_text().replace('"regiments"', '"Regiments"'))
    assert not draft.catch_up() and said(draft) == ""
    with pytest.raises(BadInput, match="Did you mean 'regiments'"):
        ScenarioDraft(draft.path)
