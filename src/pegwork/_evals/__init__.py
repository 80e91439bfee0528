"""Setting tasks for language models, and grading their answers."""
