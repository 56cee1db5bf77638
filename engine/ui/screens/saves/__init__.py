"""The save browser."""
