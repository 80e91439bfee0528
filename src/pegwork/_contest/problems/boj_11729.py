"""Baekjoon 11729."""

from pegwork._contest.transfer import Transfer


class MoveOrder(Transfer):
    title = "List the moves of the classic tower"
    limits = "1 <= N <= 20."
    most = 20


PROBLEM = MoveOrder()
