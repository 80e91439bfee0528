"""The page on which a solution plays, and on which the user can take over."""
