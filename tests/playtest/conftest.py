from tests.playtest.toss import toss
from tests.storage.duel import home

__all__ = ["home", "toss"]
