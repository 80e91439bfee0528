"""Solvers: each turns a puzzle into a short plan, or measures it."""
