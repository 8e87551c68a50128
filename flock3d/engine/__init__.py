"""Runs formulas, written for one row of a table, on every row: interpreted or compiled. It knows nothing of birds."""
