import pytest

from engine.campaigns.signup import sign_up
from engine.errors import BadInput
from tests.campaigns.club import Club

SHEET = """Name,Army,List variant,E-mail,Phone
"Lee, Zoë",Dwarves,Standard,z@example.org,01632 960001
Ben,Orcs & Goblins,,,
"""


def read(tmp_path, content, campaign=None):
    (file := tmp_path / "players.csv").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return sign_up(campaign or Club().campaign, file)


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET.encode("utf-16"),
        SHEET.replace("\n", "\r\n").encode("cp1252"),
        "\ufeffsep=;\n" + SHEET.replace(",", ";").replace("Lee;", "Lee,"),
        SHEET.replace(",", "\t").replace("Lee\t", "Lee,"),
        "Spring league,,,,\n\n" + SHEET.replace("\n", ",,\n,,,\n"),
        SHEET.replace("Name,Army", '"PLAYER NAME", army').replace("Goblins,,,", "Goblins"),
    ],
)
def test_a_sheet_is_read_however_it_was_saved(tmp_path, content):
    players = read(tmp_path, content).campaign.state.players.values()
    assert [(p.name, p.people.name, p.variant, p.email, p.phone) for p in players] == [
        ("Lee, Zoë", "Dwarfs", "", "z@example.org", "01632 960001"),
        ("Ben", "Orcs and Goblins", "", "", ""),
    ]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "needs a row of headings"),
        (b"PK\x03\x04", "is a workbook"),
        ("Name,Army\n", "has no players"),
        ("Name,Army,Player\nA,Empire,B\n", "two columns give the name"),
        (SHEET + "Cleo,Squirrels\n", "line 4: Unknown army 'Squirrels'"),
        (SHEET + "ben,Empire\n", "line 4: Ben has already joined"),
        (SHEET + ",Empire\n", "line 4: The name is missing"),
        ("Name,Army\nLee, Zoe,Empire\n", "line 2: The row has more cells"),
        ('Name,Army\n"Zoe,Empire\nBen,Empire\n', "line 2: A cell runs over"),
        ("Name,Army,Computer\nZoe,Empire,maybe\n", "yes or no, not 'maybe'"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_line(tmp_path, content, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(tmp_path, content)


def test_a_sheet_that_has_grown_is_read_again(tmp_path):
    first = read(tmp_path, "Name,Army\nBen,Empire\n").campaign
    signed = read(tmp_path, "Name,Army,Paid,Computer\nBen,Empire,y,\nCleo,Empire,,yes\n", first)
    assert [player.is_computer for player in signed.campaign.state.active] == [False, True]
    assert signed.remarks == ("The column 'Paid' was not read.", "Ben had already joined.")
