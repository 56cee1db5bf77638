"""Magic on the river."""

from engine.api import Game, Module
from engine.api.magic import MayCast, SpellHits, SpellKind, spell_of

from .river import OnRaft, Overboard, explain_missiles

sorcery = Module("sorcery")


@sorcery.forbids(MayCast)
def no_hand_to_spare(game: Game, query: MayCast) -> str | None:
    return "Swimmers cannot cast." if query.unit.has(Overboard) else None


@sorcery.on(SpellHits, when=lambda game, hits: game.any_unit(hits.unit).has(OnRaft))
async def note_a_magic_missile(game: Game, hits: SpellHits) -> None:
    """This rule needs no code but this: only a template is ever told to strike a raft."""
    if not hits.is_miscast and spell_of(game, hits.cast).kind is SpellKind.MISSILE:
        explain_missiles(game, game.any_unit(hits.cast.wizard))
