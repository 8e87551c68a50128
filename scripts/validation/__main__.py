"""Makes docs/validation.md and its plots: `.venv/bin/python -m scripts.validation`."""

from pathlib import Path

from scripts.validation import couzin, models, starlings, waves

PAGE = Path(__file__).parents[2] / "docs" / "validation.md"
SEEDS = range(31, 39)  # none of them was used for tuning


def main() -> None:
    (folder := PAGE.with_suffix("")).mkdir(exist_ok=True)
    sections = (
        "\n".join(part.section(SEEDS, folder) for part in (couzin, models, starlings)) + "\n" + waves.section(SEEDS)
    )
    PAGE.write_text(
        f"""\
# Validation

<!-- Made by scripts/validation. -->

flock3d beside published results. `.venv/bin/python -m scripts.validation` makes this page, in about ten minutes on two
cores. Our figures are the mean ± standard deviation over seeds {SEEDS[0]} to {SEEDS[-1]}, none of which
was used for tuning. A figure whose mean is outside the reported range is marked as a **miss**;
there are {sections.count(", miss**")}.

The reported figures come from the papers' abstracts and from second-hand summaries, not from their full text. The
[measures](measures.md) are defined elsewhere, and so is the check on [real pigeons](tracks.md#real-pigeons).

{sections}""",
        "utf-8",
    )


if __name__ == "__main__":
    main()
