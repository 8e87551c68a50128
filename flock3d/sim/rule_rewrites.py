"""Rewriting a line that cannot be traced into one that can, for an error message to show."""

import ast
import linecache
import re
from typing import cast

import numpy as np

from flock3d.engine.values.dispatch import UFUNCS

NUMPY_NAMES = {"acos": "arccos", "asin": "arcsin", "atan": "arctan", "atan2": "arctan2", "fabs": "abs", "pow": "power"}
# What numpy has no traceable function for. {0} and so on are the arguments.
MATH = {
    "copysign": "np.where(({1}) < 0, -1, 1) * abs({0})",
    "cosh": "(np.exp({0}) + np.exp(-({0}))) / 2",
    "sinh": "(np.exp({0}) - np.exp(-({0}))) / 2",
    "dist": "np.linalg.norm(({0}) - ({1}))",
    "log2": "np.log({0}) / np.log(2)",
    "log10": "np.log({0}) / np.log(10)",
    "log1p": "np.log(1 + ({0}))",
}
MATH_BY_COUNT = {("log", 2): "np.log({0}) / np.log({1})", ("hypot", 3): "np.linalg.norm(flock3d.vec({0}, {1}, {2}))"}

UNIFORM, NORMAL = "bird.random()", "bird.normal()"
THREE_NORMALS = f"flock3d.vec({NORMAL}, {NORMAL}, {NORMAL})"
# The functions of `random`, `np.random` and generators, by name and number of arguments.
DRAWS = {
    **{(name, 0): UNIFORM for name in ("random", "rand", "uniform", "random_sample")},
    **{(name, 0): NORMAL for name in ("gauss", "normal", "normalvariate", "randn", "standard_normal")},
    **{(name, 2): f"({{0}}) + ({{1}}) * {NORMAL}" for name in ("gauss", "normal", "normalvariate")},
    ("uniform", 2): f"({{0}}) + (({{1}}) - ({{0}})) * {UNIFORM}",
    ("expovariate", 1): f"-np.log(1 - {UNIFORM}) / ({{0}})",
    ("exponential", 1): f"-({{0}}) * np.log(1 - {UNIFORM})",
}
# The same, if the last argument is a size of 3.
VECTOR_DRAWS = {
    **{(name, 1): f"flock3d.vec({UNIFORM}, {UNIFORM}, {UNIFORM})" for name in ("random", "rand")},
    **{(name, 1): THREE_NORMALS for name in ("randn", "standard_normal")},
    ("normal", 3): f"({{0}}) + ({{1}}) * {THREE_NORMALS}",
}
REDUCTIONS = ("sum", "min", "max", "mean")


def rewritten(file: str, line: int, has_neighbor_loop: bool) -> str:
    """The statement at a line, as it should be written, with several joined by semicolons. "" if that is not known."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # a notebook's cell with magics
        return ""
    around = [each for each in ast.walk(tree) if isinstance(each, ast.stmt) and _spans(each, line)]
    if not around:
        return ""
    statement = around[-1]  # the walk is breadth first
    original = _first_line(statement)
    statements = _without_loop(statement) if has_neighbor_loop and isinstance(statement, ast.For) else [statement]
    rewriter = _Rewriter(has_neighbor_loop)
    text = "; ".join(_first_line(rewriter.visit(each)) for each in statements)
    # A draw in the loop is one for each neighbour, but `bird.random()` in a sum is one for all.
    is_wrong = has_neighbor_loop and (UNIFORM in text or NORMAL in text)
    is_unfinished = re.search(r"\b(math|random)\.\w+\(", text)
    return "" if text == original or is_wrong or is_unfinished else text


def _spans(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)


def _first_line(statement: ast.AST) -> str:
    return ast.unparse(statement).partition("\n")[0]


def _expression(template: str, *parts: ast.AST) -> ast.expr:
    return ast.parse(template.format(*map(ast.unparse, parts)), mode="eval").body


class _Rewriter(ast.NodeTransformer):
    def __init__(self, has_neighbor_loop: bool) -> None:
        self._has_neighbor_loop = has_neighbor_loop

    def visit_Call(self, call: ast.Call) -> ast.expr:
        self.generic_visit(call)
        owner, _, name = ast.unparse(call.func).rpartition(".")
        arguments = call.args
        if self._has_neighbor_loop and len(arguments) == 1 and owner in ("", "np"):
            return _reduction(name, arguments[0]) or call
        if call.keywords or owner == "bird":
            return call
        if owner == "math":
            template = MATH_BY_COUNT.get((name, len(arguments))) or MATH.get(name) or _numpy_call(name, len(arguments))
        else:
            template = _draw(name, arguments) if owner else ""
        return _expression(template, *arguments) if template else call


def _draw(name: str, arguments: list[ast.expr]) -> str:
    ends_in_three = bool(arguments) and ast.unparse(arguments[-1]) == "3"
    templates = DRAWS | VECTOR_DRAWS if ends_in_three else DRAWS
    return templates.get((name, len(arguments)), "")


def _numpy_call(name: str, count: int) -> str:
    name = NUMPY_NAMES.get(name, name)
    arguments = ", ".join(f"{{{index}}}" for index in range(count))
    return f"np.{name}({arguments})" if getattr(np, name, None) in UFUNCS else ""


def _reduction(name: str, argument: ast.expr) -> ast.expr | None:
    """`len(near)`, `min(near.distance)`, or such a function of a comprehension."""
    if isinstance(argument, ast.GeneratorExp | ast.ListComp) and len(argument.generators) == 1:
        (loop,) = argument.generators
        near, term = _filtered(loop.iter, loop.ifs), argument.elt
        if name == "len":
            return _substituted(_expression("({0}).count", near), loop)
        return _substituted(_expression(f"({{0}}).{name}({{1}})", near, term), loop) if name in REDUCTIONS else None
    if name == "len":
        return _expression("({0}).count", argument)
    if name in REDUCTIONS and isinstance(argument, ast.Attribute):
        return _expression(f"({{0}}).{name}({{1}})", argument.value, argument)
    return None


def _filtered(near: ast.expr, conditions: list[ast.expr]) -> ast.expr:
    for condition in conditions:
        near = _expression("({0}).where({1})", near, _elementwise(condition))
    return near


def _elementwise(condition: ast.expr) -> ast.expr:
    """With &, | and ~ for `and`, `or` and `not`."""
    if isinstance(condition, ast.BoolOp):
        operator = " & " if isinstance(condition.op, ast.And) else " | "
        template = operator.join(f"({{{index}}})" for index in range(len(condition.values)))
        return _expression(template, *map(_elementwise, condition.values))
    if isinstance(condition, ast.UnaryOp) and isinstance(condition.op, ast.Not):
        return _expression("np.logical_not({0})", _elementwise(condition.operand))
    return condition


def _substituted(expression: ast.AST, loop: ast.comprehension | ast.For) -> ast.expr:
    """With the neighbours in place of the loop's variable."""

    class Substitute(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:
            return loop.iter if name.id == ast.unparse(loop.target) else name

    return cast(ast.expr, Substitute().visit(expression))


def _without_loop(loop: ast.For) -> list[ast.stmt]:
    """A loop that only assigns and accumulates becomes sums. Any other is returned as it is."""
    sums = _as_sums(loop.body, loop.iter)
    return [cast(ast.stmt, _substituted(each, loop)) for each in sums] if sums else [loop]


def _as_sums(body: list[ast.stmt], near: ast.expr) -> list[ast.stmt] | None:
    def summed(term: ast.expr) -> ast.expr:
        return _expression("({0}).sum({1})", near, term)

    sums: list[ast.stmt] = []
    for statement in body:
        match statement:
            case ast.If(test, inner_body, []):
                inner = _as_sums(inner_body, _filtered(near, [test]))
                if inner is None:
                    return None
                sums += inner
            case ast.AugAssign(total, ast.Add() | ast.Sub() as operator, term):
                sums.append(ast.AugAssign(total, operator, summed(term)))
            case ast.Assign() if not _reads_its_target(statement):
                sums.append(statement)
            case ast.Assign([ast.Name() as total], ast.BinOp(ast.Name(left), ast.Add() | ast.Sub() as operator, term)):
                if left != total.id:  # it must be as in `total = total + term`
                    return None
                sums.append(ast.AugAssign(total, operator, summed(term)))
            case _:
                return None
    return sums if any(isinstance(each, ast.AugAssign) for each in sums) else None


def _reads_its_target(assignment: ast.Assign) -> bool:
    targets = set(map(ast.unparse, assignment.targets))
    return any(isinstance(each, ast.Name) and each.id in targets for each in ast.walk(assignment.value))
