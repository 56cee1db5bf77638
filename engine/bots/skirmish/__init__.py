"""How the computer plays under the skirmish rules."""
