"""Where the general looks ahead under the squad rules."""

from engine.bots.foresight import Foresight, Study

SQUAD_FORESIGHT = Foresight({"squads.declare-charge": Study(((),), 150)}, usual_size=100, doubt=8)
