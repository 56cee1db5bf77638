import csv
import re
from html.parser import HTMLParser

import pytest

from engine.reports.playtest_table import as_cell
from tests.playtest.toss import run


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.words = set(), set(), []
        self.feed(path.read_text("utf-8"))
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        self.words.append(data)


def test_the_report_tells_all_and_keeps_names_as_text(toss, tmp_path):
    asked = {"options": {"trouble": "raise"}, "sweeps": {"need": [1, 4]}}
    playtest = run(toss, 24, out=tmp_path, **asked)
    page = Page(tmp_path / "report.html")
    for name in ("Toss <script>", "<b>Hans</b>", "<i>Löwen</i>", "=a bad <omen>"):
        assert name in page.text
    assert not {"script", "omen", "link", "img"} & page.tags
    assert all(link[0] == "#" or (tmp_path / link).is_file() for link in page.links)
    assert "Nearest to fair: need=4" in page.text
    assert "polyline" in page.tags
    assert "Fallen 2.0" in page.text
    assert "Blue: 2.0 models lost in a game" in page.text
    assert "<i>Löwen</i> 40 0 8 0.20" in page.text
    assert "The blow toss.blow 100% 1.00 – 8.0 2.0 models" in page.text
    assert re.search(r"never fired .*? Tossing The eclipse [A-Z]", page.text)
    assert all(str(playtest.batch.ticket(place).seed) in page.text for place in range(48))


def test_no_cell_of_the_table_is_a_formula(toss, tmp_path):
    run(toss, 4, out=tmp_path)
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        heading, *games = csv.reader(file)
    assert len(games) == 4
    assert {"'=1+1", "'@Blows"} <= {*heading, *games[0]}
    assert not [cell for row in (heading, *games) for cell in row if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("value", "cell"), [("\t=A1", "'\t=A1"), ("-x", "'-x"), (-2, -2), (-2.5, "-2.5"), ("a=", "a=")]
)
def test_text_is_guarded_and_numbers_stay_numbers(value, cell):
    assert as_cell(value) == cell


def test_a_batch_in_which_every_game_fails_still_has_a_report(toss, tmp_path):
    with (toss / "bout.py").open("a") as script:
        script.write("\nbout.adjusts(Figures)(lambda game, told: 1 / 0)\n")
    run(toss, 2, out=tmp_path, sweeps={"need": [1, 2]})
    assert "4 games failed" in Page(tmp_path / "report.html").text
