"""Animals' names on a plot."""

from flock3d.analysis.plots import literal

MAX_LABELED_ANIMALS = 30  # a plot of more shows no names
MAX_LABEL_LENGTH = 14  # characters


def short_label(name: object) -> str:
    text = str(name)
    return literal(text if len(text) <= MAX_LABEL_LENGTH else f"{text[: MAX_LABEL_LENGTH - 1]}…")
