"""What workers need of a set of runs, whether a sweep's or a calibration's."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from flock3d.behaviors.observables import Observable
from flock3d.behaviors.plugins import Plugin, loaded_plugins, plugin_digests
from flock3d.scene.settings import Scene

NO_COMPARISON = {"compare.enabled": False}

Varied = Mapping[str, Sequence[Any]]  # the values of each setting, by dotted key
Job = TypeVar("Job")
Values = TypeVar("Values")


@dataclass(frozen=True)
class Experiment(ABC, Generic[Job, Values]):
    """Runs of one scene that differ in some settings, and in their seeds."""

    scene: Scene
    varied: Varied
    _: KW_ONLY
    plugins: tuple[Plugin, ...] = field(default_factory=loaded_plugins)
    digests: dict[str, str] = field(default_factory=plugin_digests)  # of the plugins, where it was started
    custom_measures: Mapping[str, Observable] = field(default_factory=dict)  # those given to this experiment alone

    @property
    def observables(self) -> dict[str, Observable]:
        """The user's functions that a run evaluates."""
        return dict(self.custom_measures)

    @abstractmethod
    def representative_scenes(self) -> Iterator[Scene]:
        """Scenes that together use every file and rule that any run does."""

    @abstractmethod
    def simulate(self, run: Job) -> Values: ...
