import json
from pathlib import Path


def test_a_turn_from_the_command_line_and_its_page(run):
    run("new map club.json --seed 1")
    run("join club.json ANNA Bretonnians --email anna@example.org")
    run("join club.json Xan Skaven")
    run("map begin club.json --dice '37 37 37 37 61'")
    run("answer club.json ANNA order first")
    run("answer club.json ANNA camps bottom")
    run("map deploy club.json ANNA C4")
    run("map deploy club.json Xan C3")
    before = Path("club.json").read_bytes()
    assert "[map.move]" in run("map move club.json ANNA C1", code=2)
    assert Path("club.json").read_bytes() == before
    assert "in battle B8" in run("map move club.json ANNA C3")
    assert "[map.battle]" in run("map scenario club.json B8 jengne", code=2)
    assert "--real-table" in run("map scenario club.json B8 eidolan", code=2)
    assert "Blood Pass" in run("map scenario club.json B8 'Blood Pass' --real-table")
    dead = run("result club.json B8 ANNA --lost 'Xan=<i>Seer</i>' --lost xan=Rat --dice '2 2'")
    assert dead.count("for good") == 2
    run("map honour club.json ANNA '<u>Duke</u>' --boon WS")
    run("map prize club.json ANNA '<s>Lance</s>' '<u>Duke</u>' --points 40")
    run("map return club.json Xan E1")
    run("map end-turn club.json")
    shown = run("show club.json")
    assert all(text in shown for text in ("Turn 2 of 26: Disorder moves", "[D]", "+1 Weapon Skill"))
    assert run("map show club.json --turn 0") != run("map show club.json --turn 1")
    run("export club.json --out club.html")
    page = Path("club.html").read_text(encoding="utf-8")
    assert '<svg class="island"' in page
    for mark, word in (("b", "Anna"), ("i", "Seer"), ("u", "Duke"), ("s", "Lance")):
        assert f"&lt;{mark}&gt;{word}" in page
        assert f"<{mark}>{word}" not in page
    assert "example.org" not in page


def test_simulate_fights_real_battles(run):
    told = json.loads(run("simulate map --seed 1 --players 2 --turns 2 --set points=750 --json"))
    assert told["finished"]
    assert told["results"][0]["how"] == "computer"
