"""The integrators, which turn the granted acceleration into motion. Weight is theirs to add, and spends no budget."""
