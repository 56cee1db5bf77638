"""Felling trees, carrying them to a river and throwing them across.

To borrow all of it, list "bridging_the_gap.log_bridges" among your modules, and cast a side in the
role `builder`. The table needs woods and deep water. The options `start_move` and `carry_rate` are
optional. Work is counted in the last phase of the builder's turn.

In the order of play: felling, labour, work_phase, lifting, bearers, carrying, throwing, crossing.
Computer players are advised by pioneering and guarding, from the reckoning of each way over.
"""

from .bearers import bearers
from .carrying import carrying
from .crossing import crossing
from .felling import felling
from .guarding import guarding
from .labour import labour
from .lifting import lifting
from .pioneering import pioneering
from .throwing import throwing
from .umpiring import umpiring
from .work_phase import work_phase

__all__ = [
    "bearers",
    "carrying",
    "crossing",
    "felling",
    "guarding",
    "labour",
    "lifting",
    "pioneering",
    "throwing",
    "umpiring",
    "work_phase",
]
