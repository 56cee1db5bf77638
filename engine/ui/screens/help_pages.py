"""The controls of each screen, as the help lists them."""

Column = dict[str, tuple[tuple[str, str], ...]]
"""Under each heading, gestures and what they do."""

_ZOOM = ("Wheel", "Zoom")
_PAN = ("Middle-drag, WASD", "Pan")
_PLAYING: tuple[Column, ...] = (
    {
        "Giving orders": (
            ("Click a unit", "Select it, and see its card and its orders"),
            ("Drag a unit", "Move it; the ghost shows where it ends"),
            ("Alt- or Ctrl-drag", "Move one model of a squad"),
            ("Drag a corner", "Wheel or turn it"),
            ("Drag a side grip", "Change its frontage"),
            ("Click a target", "Charge it or shoot at it"),
            ("Q and E", "Turn the ghost; finely with Shift"),
            ("[ and ]", "Make the ghost narrower or wider"),
            ("1 to 9, and 0", "Pick an order, or spend so many dice"),
            ("Tab", "Next unit that can act; Shift goes back"),
            ("Enter", "Do what the gold button says"),
            ("Shift+Enter", "Do that for the rest"),
            ("Esc or right-click", "Cancel a drag, an order, the selection"),
            ("H", "Ask the computer for a hint"),
            ("Any key", "Skip an animation"),
            ("Space", "Next tip, in a lesson"),
            ("U", "Umpire mode: overrule the game"),
            ("F5", "Reload the scenario's scripts and data"),
        ),
    },
    {
        "Groups": (
            ("Drag a box, Ctrl+A", "Select several, or all"),
            ("Shift-click", "Add a unit to the selection, or drop it"),
            ("Double-click", "Select all of its kind"),
            ("Drag one of them", "Move them together"),
        ),
        "Looking": (
            ("Wheel, + and −", "Zoom"),
            _PAN,
            ("Home", "Show the whole table"),
            ("M", "Measure between units or points"),
            ("Click a log line", "Read its rule"),
            ("V", "Put a report aside, or bring it back"),
            ("F11", "Full screen"),
        ),
        "The game": (
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            ("Ctrl+S, Ctrl+O", "Save and load"),
            ("R, Esc, F1", "The rulebook, the game menu, this help"),
        ),
    },
)
_UMPIRE: tuple[Column, ...] = (
    {
        "Units and terrain": (
            ("Drag", "Move it anywhere"),
            ("Ctrl-drag", "Move one model of a squad"),
            ("Q and E, or wheel", "Turn it; finely with Shift"),
            ("[ and ]", "Change a regiment's frontage"),
            ("Click a unit", "Change its models, wounds and states"),
            ("Delete", "Remove the model that you clicked"),
        ),
        "Dice": (("Space", "Roll the free dice"), ("Click a face", "Fix the next die")),
    },
    {
        "Templates and notes": (
            ("Click", "Lay a blast, or pin a note"),
            ("Drag", "Lay a flame or a line, or move one"),
            ("Delete", "Remove the one that you point at"),
        ),
        "Umpire mode": (
            ("U", "Enter it from the table, and play on"),
            ("1 to 5", "Choose a tool"),
            ("Esc or right-click", "Let go"),
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
        ),
    },
)
_REPLAY: tuple[Column, ...] = (
    {
        "Going back and forward": (
            ("Drag the timeline", "Go to any point"),
            ("Click a log line", "Go to that event"),
            ("Left and Right", "One event"),
            ("Up and Down", "One phase"),
            ("Page Up, Page Down", "One side's turn"),
            ("Home and End", "All the way"),
            ("Space", "Play and pause"),
            ("[ and ]", "Slower and faster"),
        ),
    },
    {
        "From this point": (("B", "Branch: begin a new game"), ("P", "Run a playtest")),
        "Looking": (_ZOOM, _PAN, ("F", "Show the whole table"), ("R", "Read the event's rule")),
    },
)
_EDITOR: tuple[Column, ...] = (
    {
        "Laying pieces": (
            ("Drag from the palette", "Put a piece down; Shift for several"),
            ("Click points", "Draw a river, a stream or a road"),
            ("Enter, Backspace", "End it, or take a point back"),
        ),
        "Changing a piece": (
            ("Drag, arrow keys", "Move it; Alt stops the snapping"),
            ("Q and E", "Turn it; finely with Shift"),
            ("Drag a handle", "Resize it, or move a point"),
            ("Right-click a point", "Remove the point"),
            ("[ and ]", "Lay it under or over another"),
            ("Ctrl+D, Delete", "Duplicate it, or remove it"),
        ),
    },
    {
        "Looking": (_ZOOM, _PAN, ("Home", "Show the whole table")),
        "The scenario": (
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            ("Ctrl+S", "Save"),
            ("Esc", "Give up a drag, the selection, the editor"),
        ),
    },
)
PAGES = {"Playing": _PLAYING, "Umpire": _UMPIRE, "Replay": _REPLAY, "Editor": _EDITOR}
