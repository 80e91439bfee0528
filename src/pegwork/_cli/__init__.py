"""The command line: each module parses the options of a few verbs, asks, and prints."""
