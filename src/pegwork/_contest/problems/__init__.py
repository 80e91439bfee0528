"""One module a problem, named after its ID, each with one `PROBLEM`."""
