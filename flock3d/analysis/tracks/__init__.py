"""The analyses of tracks. Each is one module, with a `tabulate` and a `plot`, and one line in `table.py`."""
