"""The layout of every buffer that Python, compiled formulas and hand-written kernels share. Each is declared once."""
