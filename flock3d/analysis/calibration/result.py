"""The result of a calibration: its scene, its tables, and the report that says how far to trust them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from flock3d.analysis.calibration.observations import Observations
from flock3d.analysis.calibration.plot import plot_comparison
from flock3d.analysis.calibration.recording import SplitRecording
from flock3d.analysis.calibration.statistics import DECIDING, STATISTICS, TUNED, Summary, summarize
from flock3d.analysis.sweeps.plan import are_numbers
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import FilePath
from flock3d.scene.files.storage import save_scene
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

COUNT_RATIO = 1.5  # numbers of animals that differ by more are pointed out
CAVEAT = "The settings are not the animals' rules: quite different ones can look as much like them."


@dataclass(frozen=True, eq=False)
class Findings:
    recording: SplitRecording
    candidates: Sequence[dict[str, Any]]  # the best settings, and then those that match about as well
    fresh_runs: Sequence[Observations]  # of the best
    fresh_seconds: float  # of each
    run_count: int  # in tuning
    errors: Sequence[Flock3DError]  # of those that failed


class Calibration:
    """A scene that was tuned to look like some tracks, and how well it does. It does not reveal the animals' rules."""

    def __init__(self, scene: Scene, findings: Findings) -> None:
        self._findings = findings
        self._simulated_observations = Observations.pooled(findings.fresh_runs)
        self._recorded = summarize(findings.recording.held_out)
        self._simulated = summarize(self._simulated_observations)
        self._misses = _misses(self._recorded, self._simulated)
        claim = "Tuned to look like recorded animals" if self.matches else "A poor match to recorded animals"
        self.scene = with_changes(scene, {"description": f"{claim}. It does not reveal their rules."})

    @property
    def matches(self) -> bool:
        """Whether polarization, spacing, speed and turn rate are all within their tolerances of the held-out part."""
        return not _deciding(self._misses)

    @cached_property
    def comparison(self) -> pd.DataFrame:
        """A row for each measure: the held-out part of the recording, against runs with fresh seeds."""
        rows = [(name, self._recorded[name], self._simulated[name], name in TUNED) for name in STATISTICS]
        return pd.DataFrame(rows, columns=["measure", "recorded", "simulated", "tuned"])

    @cached_property
    def ranges(self) -> pd.DataFrame:
        """A row for each tuned setting, over all that were tried and match about as well as the best."""
        return pd.DataFrame(self._range_rows(), columns=["setting", "best", "low", "high"])

    @property
    def verdict(self) -> str:
        """One sentence on whether the scene matches."""
        missed = _deciding(self._misses)
        if missed:
            return f"The match is poor: the scene does not match the recording in {_listed(missed)}."
        return f"The scene looks like the recording in {_listed(DECIDING)}."

    @property
    def report(self) -> str:
        """What the command prints."""
        sections = (self._method(), self._comparison_lines(), self._range_lines(), self._conclusions())
        return "\n\n".join("\n".join(lines) for lines in sections)

    def plot(self) -> "Figure":
        """A matplotlib figure of the held-out and simulated distributions, and of where the nearest neighbour sits."""
        recording = self._findings.recording
        return plot_comparison(recording.held_out, self._simulated_observations, recording.units, self.verdict)

    def save(self, path: FilePath) -> None:
        """Write the scene file."""
        save_scene(self.scene, path)

    def __repr__(self) -> str:
        return f"<Calibration: {self.verdict}>"

    def _range_rows(self) -> list[tuple[str, Any, Any, Any]]:
        rows = []
        for key, best in self._findings.candidates[0].items():
            values = [each[key] for each in self._findings.candidates]
            order = float if are_numbers(values) else str  # choices are in alphabetical order
            rows.append((key, best, min(values, key=order), max(values, key=order)))
        return rows

    def _method(self) -> Iterator[str]:
        findings = self._findings
        start, end = findings.recording.held_out_stretch
        yield f"Tuned in {findings.run_count} runs, on the first and last quarters of the recording."
        yield (
            f"Below, the rest of it ({start:.1f} to {end:.1f} s from its start) is set against "
            f"{len(findings.fresh_runs)} runs of {findings.fresh_seconds:.0f} s with fresh seeds."
        )
        yield f"Speeds and turns are from positions {findings.recording.lag:.3g} s apart."

    def _comparison_lines(self) -> Iterator[str]:
        yield f"  {'':24}{'recorded':>10}{'simulated':>11}{'off by':>9}{'allowed':>9}"
        for name, statistic in STATISTICS.items():
            recorded, simulated = self._recorded[name], self._simulated[name]
            label = self._findings.recording.units.in_label(f"{_words(name)}, {statistic.unit}".removesuffix(", "))
            if statistic.is_relative:
                excess = simulated / (recorded or np.nan) - 1
                error = f"{'>+999%' if excess > 9.99 else f'{excess:+.0%}':>9}{statistic.tolerance:>9.0%}"
            else:
                error = f"{simulated - recorded:>+9.2f}{statistic.tolerance:>9.2f}"
            notes = ("tuned" if name in TUNED else "not tuned") + (", differs" if name in self._misses else "")
            yield f"  {label:24}{_rounded(recorded):>10}{_rounded(simulated):>11}{error}   {notes}"

    def _range_lines(self) -> Iterator[str]:
        rows = self._range_rows()
        width = max(len(key) for key, *_ in rows) + 2
        yield "The best settings, and the range of those tried that match about as well:"
        for key, best, low, high in rows:
            yield f"  {key:{width}}{best!s:>10}   {low} to {high}"

    def _conclusions(self) -> Iterator[str]:
        findings = self._findings
        recording = findings.recording
        yield self.verdict
        unsteady = _deciding(_misses(self._recorded, summarize(recording.tuning)))
        if unsteady:
            yield f"The recording is not steady: its own two parts do not match each other in {_listed(unsteady)}."
        misses_by_run = [_misses(self._recorded, summarize(run)) for run in findings.fresh_runs]
        poor_count = sum(bool(_deciding(misses)) for misses in misses_by_run)
        if self.matches and poor_count:
            yield f"That is on average: taken alone, {poor_count} of the {len(misses_by_run)} runs would not match."
        others = [name for name in self._misses if name not in DECIDING]
        if others:
            yield f"Of the other measures, it differs in {_listed(others)}."
        birds, animals = int(self._simulated_observations.count.max()), int(recording.held_out.count.max())
        if max(birds, animals) > COUNT_RATIO * min(birds, animals):
            yield f"The scene has {birds:,} birds and the recording {animals:,} at a time, which affects most measures."
        if recording.is_noisy:
            yield "Much of the recorded turn rate may be tracking noise, which the scene then imitates as turning."
        if recording.units.length != "m":
            yield f"The tracks have no scale, so a metre in the scene stands for 1 {recording.units.length}."
        if findings.errors:
            yield f"{len(findings.errors)} runs failed, and were passed over; the first: {findings.errors[0]}"
        yield CAVEAT


def _misses(recorded: Summary, simulated: Summary) -> list[str]:
    return [name for name, each in STATISTICS.items() if not each.matches(recorded[name], simulated[name])]


def _deciding(names: Sequence[str]) -> list[str]:
    return [name for name in names if name in DECIDING]


def _rounded(value: float) -> str:
    """To three significant figures, with trailing zeros."""
    return f"{value:#.3g}".removesuffix(".")


def _words(name: str) -> str:
    return name.replace("_", " ").replace("neighbor", "neighbour")


def _listed(names: Sequence[str]) -> str:
    *others, last = map(_words, names)
    return f"{', '.join(others)} and {last}" if others else last
