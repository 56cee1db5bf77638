"""Puts what is on the table into the sides' colours of a colour-blind palette."""

from dataclasses import replace

from engine.core.props import Prop
from engine.core.scenario import Scenario
from engine.reports.kinds import tints_of
from engine.reports.pieces import Livery, Piece
from engine.reports.scene import Scene
from engine.ui import theme
from engine.ui.board.overlay import Ghost, Overlay


class Dyer:
    """For the palette that is in use when it is made. The standard one changes nothing."""

    def __init__(self, scenario: Scenario) -> None:
        self.palette = theme.palette()
        self._liveries = {
            Livery(tint, side.shade): Livery(dyes[kind % len(dyes)], side.shade)
            for side in scenario.sides.values()
            if (dyes := theme.dyes(side.shade))
            for kind, tint in enumerate(tints_of(side.colour))
        }
        self._flags = {own.colour: dyed.colour for own, dyed in self._liveries.items()}
        self._last = Scene(), Scene()
        self._pieces: dict[int, Piece] = {}
        """By the identity of the last scene's pieces, most of which the next one shares."""

    def piece(self, piece: Piece) -> Piece:
        livery = self._liveries.get(piece.livery)
        return piece if livery is None else replace(piece, livery=livery)

    def scene(self, scene: Scene) -> Scene:
        if not self._liveries:
            return scene
        if scene is not self._last[0]:
            pieces = tuple(self._pieces.get(id(each)) or self.piece(each) for each in scene.pieces)
            fading, props = map(self.piece, scene.fading), map(self._prop, scene.props)
            dyed = replace(scene, pieces=pieces, fading=tuple(fading), props=tuple(props))
            self._pieces = dict(zip(map(id, scene.pieces), pieces, strict=True))
            self._last = scene, dyed
        return self._last[1]

    def overlay(self, overlay: Overlay) -> Overlay:
        if not self._liveries:
            return overlay
        ghost = overlay.ghost and self._ghost(overlay.ghost)
        return replace(overlay, ghost=ghost, followers=tuple(map(self._ghost, overlay.followers)))

    def _ghost(self, ghost: Ghost) -> Ghost:
        return replace(ghost, piece=self.piece(ghost.piece))

    def _prop(self, prop: Prop) -> Prop:
        return prop._replace(colour=self._flags.get(prop.colour, prop.colour))
