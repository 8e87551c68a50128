"""The options and arguments that commands share. `groups.py` says how a set of them is declared once."""
