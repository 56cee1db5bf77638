"""Special rules. Each lives in one place, and hooks into the rules that it changes."""
