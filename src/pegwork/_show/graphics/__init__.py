"""Shapes, and the files that they become. Nothing here knows a puzzle."""
