"""Walks of a piece on a pad."""
