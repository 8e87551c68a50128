"""Running an experiment's jobs: in workers if the user's code can be sent there, and otherwise in this process."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

from flock3d.analysis.sweeps.dependencies import FileWatch, find_dependencies
from flock3d.analysis.sweeps.experiment import Experiment, Job, Values
from flock3d.analysis.sweeps.pools import MapUnordered, in_this_process, may_start_processes, open_pool
from flock3d.analysis.sweeps.shipping import NotPortableError, Outcome, Shipment

Answer = TypeVar("Answer")
# Yields each job's index, and its values or its error, as it finishes.
Simulate = Callable[[Sequence[Job]], Iterator[tuple[int, Values | BaseException]]]

log = logging.getLogger(__name__)


class Workers(Generic[Job, Values]):
    def __init__(self, experiment: Experiment[Job, Values], name: str) -> None:
        """`name` is what messages call the experiment."""
        self.dependencies = find_dependencies(experiment)
        self._experiment = experiment
        self._name = name
        self._watch = FileWatch(experiment, self.dependencies, name)
        self._warnings: set[str] = set()  # those of workers that have been logged

    def serve(
        self, work: Callable[[Simulate[Job, Values]], Answer], jobs: int | None, scheduler: str | None, job_count: int
    ) -> Answer:
        """Lend `work` the cluster at `scheduler`, or `jobs` processes, or with 0 this one.

        If the workers turn out to be unable to run the user's code, `work` is called again.
        """
        if job_count and (scheduler or (jobs != 0 and may_start_processes())):
            try:
                shipment = Shipment.of(self._experiment, self.dependencies.traces)
                return self._serve(work, open_pool(jobs, scheduler, job_count), shipment.simulate)
            except NotPortableError as error:
                if scheduler:
                    raise
                log.warning("The %s runs in this process, one run at a time: %s.", self._name, error)
        return self._serve(work, in_this_process(), lambda run: Outcome(self._experiment.simulate(run), []))

    def _serve(
        self,
        work: Callable[[Simulate[Job, Values]], Answer],
        pool: AbstractContextManager[MapUnordered],
        simulate_one: Callable[[Job], Outcome[Values]],
    ) -> Answer:
        def simulate(runs: Sequence[Job]) -> Iterator[tuple[int, Values | BaseException]]:
            for index, outcome in map_unordered(simulate_one, runs):
                self._watch.check_unchanged()
                yield index, self._unpack(outcome)

        with pool as map_unordered:
            return work(simulate)

    def _unpack(self, outcome: Outcome[Values] | BaseException) -> Values | BaseException:
        if isinstance(outcome, NotPortableError):
            raise outcome
        if isinstance(outcome, BaseException):
            return outcome
        for warning in outcome.warnings:
            if warning not in self._warnings:
                self._warnings.add(warning)
                log.warning(warning)
        return outcome.values
