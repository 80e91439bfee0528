"""Exact search, in numpy, for the puzzles that have no known pattern."""
