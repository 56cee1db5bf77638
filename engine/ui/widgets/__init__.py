"""Text, buttons, dice and fields, drawn afresh each frame in units that scale with the window."""
