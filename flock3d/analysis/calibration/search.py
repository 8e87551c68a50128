"""The search: differential evolution, and then a playoff between its best, since one run's score is partly luck."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy

from flock3d.analysis.calibration.observations import Observations
from flock3d.analysis.calibration.space import Axis, changes_at
from flock3d.analysis.calibration.trials import Trial
from flock3d.core.errors import Flock3DError
from flock3d.core.setting_types import SEED_RANGE

FAILED_LOSS = 1000.0  # more than any flight can have
AS_GOOD_MARGIN = 0.5  # tolerances of loss, above the winner's

RunResult = Observations | Flock3DError
Loss = Callable[[Observations], float]
RunAll = Callable[[Sequence[Trial]], list[RunResult]]


@dataclass(frozen=True)
class Budget:
    population: int
    generations: int  # the first included
    finalists: int = 10
    playoff_seeds: int = 6
    fresh_seeds: int = 8  # for the report
    fresh_length: int = 3  # in usual runs, so that a likeness that does not last is found out

    @classmethod
    def for_axes(cls, count: int) -> "Budget":
        return cls(population=8 + 2 * count, generations=min(4 + 2 * count, 18))

    @property
    def total_length(self) -> int:
        """In usual runs."""
        tuning = self.population * self.generations + self.finalists * self.playoff_seeds
        return tuning + self.fresh_seeds * self.fresh_length


class Candidate(NamedTuple):
    changes: dict[str, Any]
    loss: float


class Search:
    """No two runs share a seed. The scene's own seed and the next few are kept for the report."""

    def __init__(self, axes: Sequence[Axis], loss: Loss, seed: int, budget: Budget, run_all: RunAll) -> None:
        self.errors: list[Flock3DError] = []  # of the runs that failed
        self.run_count = 0
        self._axes = axes
        self._loss_of_run = loss
        self._seed = seed
        self._budget = budget
        self._run_all = run_all
        self._tried: list[Candidate] = []

    def tune(self) -> list[Candidate]:
        """The winner, and then all the others that match about as well."""
        self._evolve()
        by_loss = sorted(self._tried, key=lambda each: each.loss)
        distinct = list({repr(each.changes): each.changes for each in by_loss}.values())
        finalists = self._score(distinct[: self._budget.finalists], self._budget.playoff_seeds)
        winner = min(finalists, key=lambda each: each.loss)
        if winner.loss == FAILED_LOSS:
            raise Flock3DError(f"none of the best settings flew with every seed: {self.errors[-1]}")
        return [winner, *(each for each in by_loss if each.loss <= winner.loss + AS_GOOD_MARGIN)]

    def fresh_runs(self, changes: dict[str, Any]) -> list[Observations]:
        budget = self._budget
        runs = []
        trials = [Trial(changes, self._nth_seed(index), budget.fresh_length) for index in range(budget.fresh_seeds)]
        for trial, outcome in zip(trials, self._run_all(trials), strict=True):
            if isinstance(outcome, Flock3DError):
                raise Flock3DError(f"the best settings fail in a longer run, with seed {trial.seed}: {outcome}")
            runs.append(outcome)
        return runs

    def _evolve(self) -> None:
        def score_generation(_: object, points: Sequence[Sequence[float]]) -> list[float]:
            candidates = self._score([changes_at(self._axes, point) for point in points], seeds=1)
            self._tried += candidates
            return [each.loss for each in candidates]

        rng = np.random.default_rng(self._seed)
        dimensions = len(self._axes)
        first_generation = scipy.stats.qmc.LatinHypercube(dimensions, seed=rng).random(self._budget.population)
        scipy.optimize.differential_evolution(
            float,  # never called: `workers` scores a whole generation
            [(0, 1)] * dimensions,
            strategy="currenttobest1bin",
            maxiter=self._budget.generations - 1,
            tol=0,  # it stops early only if all score alike, as when every run fails
            mutation=(0.4, 0.9),
            recombination=0.9,
            seed=rng,
            polish=False,
            init=first_generation,
            updating="deferred",
            workers=score_generation,
        )
        if len(self.errors) == self.run_count:
            raise Flock3DError(f"every run failed: {self.errors[0]}")

    def _score(self, settings: list[dict[str, Any]], seeds: int) -> list[Candidate]:
        """The root mean square of the runs' losses, so that settings whose runs differ widely lose."""
        first = self._budget.fresh_seeds + self.run_count
        repeated = [changes for changes in settings for _ in range(seeds)]
        outcomes = self._run_all([Trial(changes, self._nth_seed(first + n)) for n, changes in enumerate(repeated)])
        self.run_count += len(outcomes)
        self.errors += [each for each in outcomes if isinstance(each, Flock3DError)]
        losses = np.reshape([self._loss(each) for each in outcomes], (len(settings), seeds))
        scores = np.minimum(np.sqrt((losses**2).mean(axis=1)), FAILED_LOSS)
        return list(map(Candidate, settings, scores.tolist()))

    def _loss(self, outcome: RunResult) -> float:
        return math.inf if isinstance(outcome, Flock3DError) else self._loss_of_run(outcome)

    def _nth_seed(self, index: int) -> int:
        return (self._seed + index) % (int(SEED_RANGE[1]) + 1)
