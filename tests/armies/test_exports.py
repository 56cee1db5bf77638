from engine.armies.catalogue import ArmyFile
from engine.reports.army_list import army_sheet
from engine.reports.forum_text import forum_text
from engine.storage.armies import army_of, army_path, load_army, read_army_file

HANS = {
    "troop": "General of the Empire",
    "name": "<b>Hans</b>",
    "options": ["shield"],
    "mount": "Imperial Griffon",
    "items": ["Oxfeller"],
    "points": 300,
}
PIKES = {"troop": "Spearmen", "models": 20, "command": ["musician"], "notes": ["<i>Drilled</i>"]}
FILE = ArmyFile(format=1, name="=1+1\n=2", unit=[PIKES, HANS])
ARMY = army_of(FILE)


def test_forum_text_lists_each_unit_under_its_category():
    assert forum_text(FILE).splitlines() == [
        "Army: =1+1 =2",
        "",
        "Lord",
        '1 General of the Empire "<b>Hans</b>", light armour, shield, Oxfeller, '
        "on Imperial Griffon - 300 pts",
        "",
        "Core",
        "20 Spearmen, spear, light armour, musician - 110 pts",
        "- Notes: <i>Drilled</i>",
        "",
        "Total: 410 pts",
    ]


def test_the_sheet_has_profiles_and_keeps_names_as_text():
    page = army_sheet(ARMY, ["<u>Too dear</u>"])
    assert not [tag for tag in ("<b>", "<i>", "<u>") if tag in page]
    assert "&lt;b&gt;Hans&lt;/b&gt;" in page and "410 points" in page
    spearman = "".join(f"<td>{value}</td>" for value in (*"433331317", "6+", "–"))
    assert f"<td>Spearmen</td>{spearman}" in page


def test_a_sheet_of_squads_lists_their_weapons():
    page = army_sheet(load_army("garrison-1000"))
    assert "<td>Lasgun</td><td>24&#34;</td><td>3</td><td>–</td><td>Rapid fire</td>" in page
    assert "Raised in play" in forum_text(read_army_file(army_path("daemon-legions")))
