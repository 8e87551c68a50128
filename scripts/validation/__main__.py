"""Generates docs/validation.md and its plots: `.venv/bin/python -m scripts.validation`."""

from pathlib import Path

from scripts.validation import couzin, models, starlings, turns, waves
from scripts.validation.markdown import count_misses

PAGE = Path(__file__).parents[2] / "docs" / "validation.md"
SEEDS = range(31, 39)  # none of them was used for tuning


def main() -> None:
    plot_folder = PAGE.with_suffix("")
    plot_folder.mkdir(exist_ok=True)
    sections = [module.section(SEEDS, plot_folder) for module in (couzin, models, starlings)]
    body = "\n".join([*sections, waves.section(SEEDS), turns.section(SEEDS)])
    text = f"""\
# Validation

<!-- Made by scripts/validation. -->

This page compares flock3d with published results. Our figures are the mean ± standard deviation over
seeds {SEEDS[0]} to {SEEDS[-1]}, none of which was used for tuning. A mean outside the reported range is marked
as a **miss**; there are {count_misses(body)}.

The reported figures come from the papers' abstracts and from second-hand summaries, not from their full text. See also
the definitions of the [measures](measures.md), and the check on [real pigeons](tracks.md#real-pigeons).
`.venv/bin/python -m scripts.validation` generates this page in about a quarter of an hour on two cores.

{body}"""
    PAGE.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
