"""Why a count is what it is: a small document, and a module that writes one for each puzzle."""
