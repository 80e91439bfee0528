"""Contest problems, and running programs against them."""
