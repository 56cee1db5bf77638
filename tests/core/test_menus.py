import pytest

from engine.core.asks import Preview, Target
from engine.core.decisions import Answer, Offer
from engine.core.modules import Module, Order
from engine.core.orders import able_units, give_order, menus_for
from engine.errors import RuleFault
from tests.core.tiny import DAY, OTHER_RED, RED, tiny_match


def drilling(looked_at, breaks=False, owner=lambda unit: unit.id):
    """Each unit may form a single file, once."""
    drill = Module("drill")

    @drill.step
    async def form_file(game, unit_id):
        game.change(unit_id, files=1)

    @drill.orders(DAY)
    def orders(game, unit):
        looked_at.append(unit.id)
        files = [other.files for other in game.units("red")]
        if breaks and unit.id == OTHER_RED and files == [1, 2]:
            raise KeyError("oops")
        refusal = "It has." if unit.files == 1 else None
        yield Order(
            "file", "File", unit=owner(unit), refusal=refusal, hint=str(files), step=form_file
        )

    @drill.during(DAY)
    async def day(game):
        menus = menus_for(game, DAY, game.units(game.state.side))
        offers = [
            Offer("done", "Done"),
            *[Offer("rest", "Rest")] * breaks,
            menus,
            Offer("last", "Last"),
        ]
        if await give_order(
            game,
            game.state.side,
            "Drill.",
            offers,
            rule="tiny.drill",
            progress=lambda: f"{able_units(menus.open())} can",
        ):
            game.then(day)

    return drill


def test_a_menu_is_made_once_and_only_when_it_is_looked_at():
    looked_at = []
    decision = tiny_match(drilling(looked_at)).decision
    assert [offer.key for offer in decision.menu()] == ["done", "last"]
    assert decision.check(Answer("file", RED)) is None
    assert looked_at == [RED]
    assert [(offer.key, offer.unit) for offer in decision.offers] == [
        ("done", None),
        ("file", RED),
        ("file", OTHER_RED),
        ("last", None),
    ]
    assert looked_at == [RED, OTHER_RED]


def test_a_decision_that_is_read_late_tells_of_the_game_as_it_was_asked():
    match = tiny_match(drilling([]))
    first = match.decision
    match.answer(Answer("file", RED))
    assert (first.offer("file", OTHER_RED).hint, first.progress) == ("[2, 2]", "2 can")
    second = match.decision
    assert (second.offer("file", OTHER_RED).hint, second.progress) == ("[1, 2]", "1 can")


def test_a_fault_in_a_menu_that_will_be_shown_takes_back_the_last_answer():
    match = tiny_match(drilling([], breaks=True))
    match.is_shown, before = True, match.bookmark
    with pytest.raises(RuleFault, match="oops"):
        match.answer(Answer("file", RED))
    assert match.bookmark == before


def test_an_order_on_a_menu_must_carry_its_units_id():
    decision = tiny_match(drilling([], owner=lambda _: None)).decision
    with pytest.raises(ValueError, match="'File' is on Pikes' menu, without its id"):
        decision.menu(RED)


def test_a_default_that_is_read_late_is_the_one_that_there_was():
    aiming = Module("aiming")

    @aiming.during(DAY)
    async def day(game):
        def refuse(target):
            return "Too thin." if game.unit(target).files == 1 else None

        ask = Target([RED, OTHER_RED], refuse, lambda _: Preview())
        await game.choose(RED, "Aim.", [Offer("aim", "Aim", ask)], rule="tiny.aim")
        game.change(RED, files=1)

    match = tiny_match(aiming)
    first = match.decision
    match.answer(Answer("aim", value=OTHER_RED))
    assert (first.default.value, match.decision.default.value) == (RED, OTHER_RED)
    assert match.game.unit(RED).files == 1
