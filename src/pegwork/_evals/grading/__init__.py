"""Verdicts on a file of answers, and their summary."""
