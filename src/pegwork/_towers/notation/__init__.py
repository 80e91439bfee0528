"""Moves and positions as text, in and out."""
