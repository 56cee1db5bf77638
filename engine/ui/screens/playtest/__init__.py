"""Setting up a playtest, and watching it run."""
