"""The screens and dialogs that the window stacks."""
