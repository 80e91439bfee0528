"""Fresh puzzles to put to a model."""
