"""Building a program and running it within limits. This is no sandbox."""
