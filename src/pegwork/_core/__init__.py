"""What both puzzles stand on. Nothing here knows a puzzle."""
