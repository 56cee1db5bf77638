"""The builder's form for a regiment, a character or a machine."""

from functools import partial

from engine.armies.catalogue import (
    UNIT_COMMAND,
    ArmyFile,
    Models,
    Pick,
    mounts_for,
    schooling_of,
    wears_armour,
)
from engine.armies.listings import Listing
from engine.armies.lists import BEARERS, COMMAND_POINTS, MOST_MODELS, Role
from engine.armies.outfitting import objection_to_item
from engine.reports.army_list import Listed
from engine.storage.armies import armoury, listings
from engine.storage.army_draft import changed
from engine.ui.screens.armies.troop_rows import with_cost
from engine.ui.screens.armies.unit_form import UnitForm, toggled, units_of
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.lettering import SMALL
from engine.ui.widgets.rows import Row


def rivals_of(option: str) -> list[str]:
    """A model uses one weapon of each kind, and one piece of armour in each place."""
    kit = armoury()
    places = dict.fromkeys(piece.worn for piece in kit.armour)
    groups = [
        *([weapon.name for weapon in group] for group in (kit.melee, kit.missile, kit.artillery)),
        *([piece.name for piece in kit.armour if piece.worn == place] for place in places),
    ]
    return [name for group in groups if option in group for name in group]


class RegimentForm(UnitForm):
    def draw(self, column: Column, file: ArmyFile, pick: Pick, unit: Listed) -> None:
        troops = file.listings(listings())
        listing, is_own = troops[pick.troop], pick.troop in file.troops
        in_ranks = file.rules == "regiments"
        self.draw_heading(column, unit)
        if not listing.is_character:
            self._draw_size(column, pick, unit, in_ranks)
        column.buttons(
            "Equipment",
            [
                chip(
                    with_cost(option, points),
                    option in pick.options,
                    self.setting(options=toggled(pick.options, option, rivals_of(option))),
                )
                for option, points in listing.options.items()
            ],
        )
        self._draw_command(column, pick, listing, in_ranks)
        column.buttons(
            "Rides",
            [
                chip(
                    with_cost(mount, troops[mount].points),
                    mount == pick.mount,
                    self.setting(mount=None if mount == pick.mount else mount, joins=None),
                )
                for mount in mounts_for(pick.troop, file, troops)
            ],
        )
        self._draw_wizardry(column, pick, unit, listing, is_own)
        self._draw_items(column, pick, unit, is_own or wears_armour(listing, armoury()))
        if listing.is_character and pick.mount is None and in_ranks:
            entries = (other.entry for other in units_of(self.draft))
            self.draw_joins(column, [e.name for e in entries if not e.troop.is_character])
        self.draw_ending(column, unit)

    def resize(self, pick: Pick, models: int) -> None:
        size = pick.size - pick.models + models
        self._command(pick, pick.command[:size], models=models)

    def _command(self, pick: Pick, command: tuple[Role, ...], **changes: object) -> None:
        """A banner goes with its bearer."""
        has_bearer = any(role in BEARERS for role in command)
        banners = [item.name for item in armoury().arcana.items if item.kind == "banner"]
        items = tuple(item for item in pick.items if has_bearer or item not in banners)
        self.draft.change(command=command, items=items, **changes)

    def _draw_size(self, column: Column, pick: Pick, unit: Listed, in_ranks: bool) -> None:
        sizes = range(1, MOST_MODELS + 1)
        beside = column.number("Models", "Models", pick.models, sizes, partial(self.resize, pick))
        mix = partial(self.pick_troop, "Which other models?", partial(self._mix_in, pick))
        button = chip("Mix in others…", False, mix, "Models of another kind, in the same unit.")
        button.draw(column.canvas, beside.move_to(width=button.width(column.canvas)))
        for at, other in enumerate(pick.others):
            recount = partial(self._recount, pick, at)
            beside = column.number("And", other.troop, other.count, range(MOST_MODELS), recount)
            column.canvas.text(other.troop, SMALL, beside)
        if in_ranks and pick.size > 1:
            files, widths = unit.entry.files, range(1, pick.size + 1)
            beside = column.number(
                "Frontage", "Frontage", files, widths, lambda n: self.draft.change(files=n)
            )
            ranks = -(-pick.size // files)
            column.canvas.text(f"{ranks} rank{'s' * (ranks > 1)}", SMALL, beside)

    def _mix_in(self, pick: Pick, troop: str) -> None:
        self.draft.change(others=(*pick.others, Models(troop=troop)))

    def _recount(self, pick: Pick, at: int, count: int) -> None:
        kept = [changed(pick.others[at], count=count)] if count else []
        others = (*pick.others[:at], *kept, *pick.others[at + 1 :])
        size = pick.size - pick.others[at].count + count
        self._command(pick, pick.command[:size], others=others)

    def _draw_command(self, column: Column, pick: Pick, listing: Listing, in_ranks: bool) -> None:
        roles = (Role.BATTLE_STANDARD,) if listing.is_character else UNIT_COMMAND * (pick.size > 1)
        chips = []
        for role in dict.fromkeys((*roles, *pick.command)):
            command = tuple(sorted(toggled(pick.command, role), key=list(Role).index))
            action = partial(self._command, pick, command) if len(command) <= pick.size else None
            if in_ranks or role is Role.CHAMPION or role in pick.command:
                label = with_cost(role, COMMAND_POINTS[role])
                chips.append(chip(label, role in pick.command, action))
        column.buttons("Command", chips)

    def _draw_wizardry(
        self, column: Column, pick: Pick, unit: Listed, listing: Listing, is_own: bool
    ) -> None:
        if (schooling := schooling_of(listing, is_own, armoury())) is None:
            return
        wizard, arcana = unit.entry.troop.wizard, armoury().arcana
        arcane = [item.name for item in arcana.items if item.kind == "arcane item"]
        mundane = tuple(item for item in pick.items if item not in arcane)
        none = chip("None", wizard is None, self.setting(level=None, lore=None, items=mundane))
        levels = [
            chip(
                str(level), wizard is not None and level == wizard.level, self.setting(level=level)
            )
            for level in sorted(schooling.levels)
        ]
        column.buttons("Wizard level", [none] * (listing.wizard is None) + levels)
        if wizard is not None:
            lores = [lore for lore in arcana.lores if lore.id in schooling.lores]
            column.buttons(
                "Lore",
                [
                    chip(
                        lore.name,
                        lore.id == wizard.lore.id,
                        self.setting(lore=lore.id),
                        ", ".join(spell.name for spell in lore.spells),
                    )
                    for lore in lores
                ],
            )

    def _draw_items(self, column: Column, pick: Pick, unit: Listed, is_armoured: bool) -> None:
        troop = unit.entry.troop
        rows = [
            Row(
                item.name,
                self.setting(items=(*pick.items, item.name)),
                f"{item.kind.capitalize()}. {item.effect}",
                f"{item.points:g} pts",
                keywords=f"{item.kind} {item.effect}",
            )
            for item in armoury().arcana.items
            if item not in troop.items
            and not objection_to_item(troop, item, pick.command, is_armoured)
        ]
        chips = [
            chip(
                with_cost(item.name, item.points),
                True,
                self.setting(items=toggled(pick.items, item.name)),
                f"{item.effect}\nClick to remove it.",
            )
            for item in troop.items
        ]
        add = chip("Add an item…", False, partial(self.pick, "Which magic item?", rows))
        column.buttons("Magic items", chips + [add] * bool(rows))
