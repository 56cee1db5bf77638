"""How the computer plays under the squad rules."""
