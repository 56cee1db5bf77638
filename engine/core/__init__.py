"""The game that always rests at a decision: state, dice, steps, hooks and history."""
