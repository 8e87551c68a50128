"""What the engines that compile have in common: the order in which a trace is written out, and its arguments."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.batch import OWN, Formula, Path, follow
from flock3d.engine.ir import FLOAT, INT, Node
from flock3d.engine.trace import Trace, traced

Code = TypeVar("Code")


class Argument(NamedTuple):
    """A word that a compiled formula is given: for FLOAT and INT, the bits of the number at the path.

    Each engine has further kinds, by name.
    """

    what: Any
    path: Path = ()
    detail: Any = None


class Arguments:
    """Those of several formulas, end to end. Only what can differ from step to step is looked up again."""

    def __init__(self, lists: Sequence[Sequence[Argument]], inputs: Any, word: Callable[[Argument, Any], int]) -> None:
        """`word` gives those that are not numbers."""
        self.firsts = np.cumsum([0, *map(len, lists)])
        self._other_word, arguments = word, [argument for each in lists for argument in each]
        words = {argument: self._word(argument, inputs) for argument in set(arguments)}
        self._words = np.array([words[argument] for argument in arguments], np.int64)
        changing = {
            place: each
            for place, each in enumerate(arguments)
            if each.path[:1] == OWN[:1] and (each.what, each.path) != ("offset", OWN)
        }
        self._changing = list(dict.fromkeys(changing.values()))
        self._places = np.array(list(changing), int)
        self._sources = np.array([self._changing.index(each) for each in changing.values()], int)

    def words(self, inputs: Any) -> NDArray[np.int64]:
        words = self._words.copy()
        words[self._places] = np.array([self._word(each, inputs) for each in self._changing], np.int64)[self._sources]
        return words

    def _word(self, argument: Argument, inputs: Any) -> int:
        if argument.what not in (FLOAT, INT):
            return self._other_word(argument, inputs)
        found = follow(inputs, argument.path)
        return int(argument.what(found.item() if isinstance(found, np.ndarray) else found).view(INT))


class Translations(Generic[Code]):
    """The code for each trace, which must not refer to that trace if it is ever to be freed."""

    def __init__(self, translate: Callable[[Trace], Code]) -> None:
        self._translate = translate
        self._known: WeakKeyDictionary[Trace, Code] = WeakKeyDictionary()

    def of(self, formula: Formula, inputs: Any) -> Code:
        trace = traced(formula, inputs)
        if trace not in self._known:
            self._known[trace] = self._translate(trace)
        return self._known[trace]


class Writer(ABC):
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._names: dict[Node, str] = {}  # of those that are written so far

    def work_out(self, results: list[Node]) -> None:
        """Reductions over one search that do not wait for one another share a loop."""
        needed = self._needed(results, lambda node: node not in self._names)
        for depth in sorted({node.depth for node in needed}):
            loops: dict[Node, list[Node]] = {}
            for node in needed:
                if node.depth == depth and node.operation == "reduce":
                    loops.setdefault(node.operands[0].operands[0], []).append(node)
            for search, reductions in loops.items():
                self._loop(search, reductions)
            for node in needed:
                if node.depth == depth and node.operation != "reduce":
                    self._define(node, in_loop=False)

    def _needed(self, results: list[Node], is_wanted: Callable[[Node], object]) -> list[Node]:
        """In the order of recording, which has each after its operands."""
        needed, pending = set(), list(results)
        while pending:
            node = pending.pop()
            if node not in needed and is_wanted(node):
                needed.add(node)
                pending += node.operands
        return sorted(needed, key=lambda node: node.number)

    def _in_the_loop(self, reductions: list[Node]) -> list[Node]:
        """What has to be worked out for each neighbour."""
        return self._needed([each for node in reductions for each in node.operands], lambda node: node.search)

    @abstractmethod
    def _define(self, node: Node, in_loop: bool) -> None: ...
    @abstractmethod
    def _loop(self, search: Node, reductions: list[Node]) -> None: ...
