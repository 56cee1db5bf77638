"""How the computer plays under the regiment rules."""
