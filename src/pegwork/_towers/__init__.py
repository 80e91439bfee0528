"""The Tower of Hanoi: its values, solvers and notation."""
