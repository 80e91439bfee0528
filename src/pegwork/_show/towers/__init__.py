"""Pictures of the Tower of Hanoi."""
