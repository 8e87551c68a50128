"""The lines of a Markdown table."""

import math


def table_header(*titles: str) -> str:
    return table_row(*titles) + "\n" + table_row(*["---"] * len(titles))


def table_row(*cells: object) -> str:
    return "| " + " | ".join(map(_format_cell, cells)) + " |"


def _format_cell(cell: object) -> str:
    """Floats get three significant digits or more. NaN, which stands for a figure that was not measured, is blank."""
    if isinstance(cell, float):
        if math.isnan(cell):
            return ""
        return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
