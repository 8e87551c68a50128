"""The matplotlib figure that every plot is. Importing this is slow, so `plots.py` does so on first use."""

import io
import os
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

EXPORT_STYLE: dict[Any, object] = {
    "pdf.fonttype": 42,  # TrueType; journals refuse the default, Type 3
    "svg.fonttype": "none",  # text, and not outlines
    "svg.hashsalt": "flock3d",  # in place of a random one
}
UNDATED = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}  # the metadata that makes a format repeatable


class PlotFigure(Figure):
    """pyplot does not know of it, so a notebook shows it only as a cell's value, and nothing has to close it."""

    def savefig(self, fname: Any, **options: Any) -> None:
        """As matplotlib's, but a PDF or an SVG has real text, and the same plot gives the same bytes."""
        suffix = Path(fname).suffix if isinstance(fname, str | os.PathLike) else ""
        undated = UNDATED.get((options.get("format") or suffix.removeprefix(".")).lower())
        if undated:
            options["metadata"] = undated | (options.get("metadata") or {})
        embeds_fonts_later = isinstance(fname, PdfPages)  # by the settings that hold then, which must be the same
        with matplotlib.rc_context({} if embeds_fonts_later else EXPORT_STYLE):
            super().savefig(fname, **options)

    def _repr_png_(self) -> bytes:
        """Jupyter knows how to show a figure only once pyplot has been used."""
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()
