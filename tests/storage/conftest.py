from tests.storage.duel import duel, home

__all__ = ["duel", "home"]
