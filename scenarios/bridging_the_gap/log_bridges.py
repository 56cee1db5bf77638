"""Felling trees, carrying them to a river and throwing them across.

To borrow all of it, list "bridging_the_gap.log_bridges" among your modules, and cast a side in the
role `builder`. The table needs woods and deep water. The options `start_move` and `carry_rate` are
optional. Work is counted in the last phase of the builder's turn.
"""

from .carrying import carrying
from .felling import felling
from .lifting import lifting
from .spans import spans

__all__ = ["carrying", "felling", "lifting", "spans"]
