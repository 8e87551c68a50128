"""Finding neighbours, which is the one thing that each engine does in its own way."""
