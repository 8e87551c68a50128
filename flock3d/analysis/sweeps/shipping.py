"""Sending an experiment, such as a sweep, to a worker, with all that the user has defined.

A plugin goes as its source, and the worker loads it. Everything else is pickled by value, with the globals that it
reads, since a worker cannot import a notebook or a script, and a module may have changed since it was imported.
"""

import io
import linecache
import marshal
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, Generic, NamedTuple

import cloudpickle

from flock3d.analysis.sweeps.dependencies import find_dependencies
from flock3d.analysis.sweeps.experiment import Experiment, Values
from flock3d.analysis.sweeps.fingerprints import fingerprint, is_users_module
from flock3d.behaviors.definitions import OBSERVABLE, set_user_definitions, user_definitions
from flock3d.behaviors.plugins import Plugin, definitions_outside_plugins, plugin_digests, run_only
from flock3d.core.errors import Flock3DError
from flock3d.core.logs import collected_records


class NotPortableError(Flock3DError):
    """A user's function works only in the process that defined it."""


class Outcome(NamedTuple, Generic[Values]):
    values: Values
    warnings: list[str]  # those that a worker logged, for the user's process to log


@dataclass(frozen=True)
class Shipment:
    plugins: tuple[Plugin, ...]
    definitions: bytes  # those that no plugin makes, pickled with their source files' lines
    experiment: bytes
    traces: frozenset[str]  # the digests that the rules' formulas must have

    @classmethod
    def of(cls, experiment: Experiment[Any, Any], traces: frozenset[str]) -> "Shipment":
        # The observables travel inside the experiment.
        definitions = {key: each for key, each in definitions_outside_plugins().items() if key.kind != OBSERVABLE}
        functions = [each.function for each in (*definitions.values(), *experiment.observables.values())]
        files = {function.__code__.co_filename for function in functions if hasattr(function, "__code__")}
        sources = {file: linecache.getlines(file) for file in files}  # so that an error can quote a notebook's line
        with _portability_check(), _users_modules_by_value():
            return cls(experiment.plugins, _pickled((definitions, sources)), _pickled(experiment), traces)

    def simulate(self, run: object) -> Outcome[Any]:
        """Runs on a worker. Each run gets its own copy of the observables."""
        _install(self)
        experiment = self.unpack_experiment()
        before = {name: fingerprint(each) for name, each in experiment.custom_measures.items()}
        with collected_records() as records:
            values = experiment.simulate(run)
        for name, each in experiment.custom_measures.items():
            if fingerprint(each) != before[name]:
                raise NotPortableError(f"the measure '{name}' changes data of which a worker has only a copy")
        return Outcome(values, [record.getMessage() for record in records])

    def unpack_experiment(self) -> Experiment[Any, Any]:
        with _portability_check():
            experiment: Experiment[Any, Any] = pickle.loads(self.experiment)
        return experiment


@lru_cache(maxsize=1)  # a cluster's worker outlives a sweep
def _install(shipment: Shipment) -> None:
    """Define here what the user has defined, and check it: a plugin may read other data or draw other numbers here."""
    run_only(shipment.plugins)
    with _portability_check():
        definitions, sources = pickle.loads(shipment.definitions)
    set_user_definitions({**user_definitions(), **definitions})
    for file, lines in sources.items():
        linecache.cache[file] = (0, None, lines, file)

    experiment = shipment.unpack_experiment()
    for name, digest in plugin_digests(shipment.plugins).items():
        if experiment.digests.get(name, digest) != digest:
            raise Flock3DError(f"this worker's {name} is not the one that the sweep was started with")
    if shipment.traces and find_dependencies(experiment).traces != shipment.traces:
        raise Flock3DError(
            "a rule gives another formula in this worker than in the sweep's record; "
            "seed any random numbers that its plugin draws as it loads, and give every worker the same files"
        )


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> object:
        """Code is marshalled whole. cloudpickle would drop its file's name, by which an error finds its line."""
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def _pickled(value: object) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


@contextmanager
def _portability_check() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # pickling runs the objects' own code, which may raise anything
        reason = f"{type(error).__name__}: {error}"
        raise NotPortableError(f"your code reads something that cannot be sent to a worker ({reason})") from error


@contextmanager
def _users_modules_by_value() -> Iterator[None]:
    already = cloudpickle.list_registry_pickle_by_value()
    with ExitStack() as registrations:
        for name, module in list(sys.modules.items()):
            members = getattr(module, "__dict__", {})  # an attribute might make a lazy module load
            is_alias = members.get("__name__") != name
            if is_users_module(name, members.get("__file__")) and not is_alias and name not in already:
                cloudpickle.register_pickle_by_value(module)
                registrations.callback(cloudpickle.unregister_pickle_by_value, module)
        yield
