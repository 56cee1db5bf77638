"""The builder's form for a squad: each kind of model in it, and their weapons."""

from collections.abc import Sequence
from functools import partial

from engine.armies.catalogue import Models
from engine.armies.squad_catalogue import LARGEST_SQUAD, Squad, SquadArmyFile, SquadListing
from engine.armies.troops import TroopType
from engine.reports.army_list import Listed
from engine.storage.armies import squad_catalogue
from engine.storage.army_draft import changed
from engine.ui.screens.armies.troop_rows import with_cost
from engine.ui.screens.armies.unit_form import UnitForm, toggled
from engine.ui.widgets.column import Column, chip

JOINS_SQUADS = "Independent Character"


class SquadForm(UnitForm):
    def draw(self, column: Column, file: SquadArmyFile, squad: Squad, unit: Listed) -> None:
        listings = file.listings(squad_catalogue().troops)
        self.draw_heading(column, unit)
        for at, models in enumerate(squad.models):
            self._draw_models(column, squad, at, listings[models.troop])
        column.rubric("The unit")
        if unit.entry.troop.type is not TroopType.VEHICLE:
            add = partial(self.pick_troop, "Which models?", partial(self._add, squad))
            column.buttons("Members", [chip("Add models…", False, add)])
        is_pooled = self.draft.line.is_pooled
        if (JOINS_SQUADS in unit.rules or squad.joins) and not is_pooled:
            self.draw_joins(column, [other.name for other in file.unit if other is not squad])
        tip = "It does not start the game, but a wave or a psychic power may raise it."
        places = [
            chip("On the table", not is_pooled, partial(self.draft.pool, False)),
            chip("In the pool", is_pooled, partial(self.draft.pool, True), tip),
        ]
        column.buttons("Starts", places)
        self.draw_ending(column, unit)

    def resize(self, squad: Squad, by: int) -> None:
        """Its rank and file."""
        at = max(reversed(range(len(squad.models))), key=lambda at: squad.models[at].count)
        self._recount(squad, at, max(1, squad.models[at].count + by))

    def _draw_models(self, column: Column, squad: Squad, at: int, listing: SquadListing) -> None:
        models = squad.models[at]
        column.rubric(models.troop)
        if listing.type is not TroopType.VEHICLE:
            counts = range(len(squad.models) == 1, LARGEST_SQUAD - squad.size + models.count + 1)
            recount = partial(self._recount, squad, at)
            beside = column.number(
                "Models", f"Models of kind {at + 1}", models.count, counts, recount
            )
            if models.count > 1:
                halves = [changed(models, count=1), changed(models, count=models.count - 1)]
                split = partial(self._replace, squad, at, halves)
                button = chip("Set one apart", False, split, "So that he can be armed differently.")
                button.draw(column.canvas, beside.move_to(width=button.width(column.canvas)))
        for label, prices in (("Swaps for", listing.swaps), ("Adds", listing.options)):
            chips = []
            for option, points in prices.items():
                options = toggled(models.options, option, listing.swaps if label != "Adds" else ())
                rearm = partial(self._replace, squad, at, [changed(models, options=options)])
                chips.append(chip(with_cost(option, points), option in models.options, rearm))
            column.buttons(label, chips)

    def _add(self, squad: Squad, troop: str) -> None:
        self.draft.change(models=(Models(troop=troop), *squad.models))

    def _recount(self, squad: Squad, at: int, count: int) -> None:
        self._replace(squad, at, [changed(squad.models[at], count=count)] if count else [])

    def _replace(self, squad: Squad, at: int, kinds: Sequence[Models]) -> None:
        self.draft.change(models=(*squad.models[:at], *kinds, *squad.models[at + 1 :]))
