"""`bridgehead check` runs this, and so does pytest."""

from engine.api import SHOOTING
from engine.api.regiments import START, Concealment, Cover
from engine.api.testing import Scene


def test_heads_down_gives_cover_instead_of_a_shot() -> None:
    scene = Scene(__file__)
    scene.deploy()
    barge = scene.place("Crossbowmen", at=(33, 10), facing=90)
    dwarfs = scene.place("Quarrellers", at=(33, 21), facing=270)

    def cover() -> Concealment:
        query = Cover(scene.unit(barge), scene.unit(dwarfs), Concealment.NONE)
        return scene.game.adjusted(query).cover

    scene.play(SHOOTING)
    assert scene.refusal("shoot", barge, dwarfs) is None
    scene.answer("duck", barge)
    assert scene.log("convoy.heads-down") == ["Crossbowmen duck behind the bales"]
    assert scene.refusal("shoot", barge, dwarfs) == "Their heads are down."
    assert cover() is Concealment.HARD

    scene.play(START, turn=2)
    assert cover() is Concealment.NONE
