"""CSES 2165."""

from pegwork._contest.transfer import Transfer


class QuickTransfer(Transfer):
    title = "List the moves of the classic tower, within a second"
    limits = "1 <= N <= 16."
    most = 16
    time_limit = 1.0


PROBLEM = QuickTransfer()
