"""Turning the acceleration that was granted into motion. Weight is no request, and spends no budget."""

GRAVITY = 9.81  # m/s²
