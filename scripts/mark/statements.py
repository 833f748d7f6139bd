"""Cut a code cell into statements, and find the names that each one reads, binds or changes."""

import __future__

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

FLAGS = __future__.annotations.compiler_flag
UNPARSABLE = SyntaxError, ValueError, RecursionError, MemoryError
# These magics only measure or silence the Python that they hold. All others are left out.
AROUND_A_CELL = re.compile(r"\A(\s*)%%(time|capture|prun)\b.*")
AROUND_A_LINE = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
IMPORTS = ast.Import, ast.ImportFrom


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    code: CodeType
    cell: str  # the whole source, for the lines that a report quotes
    gist: str  # the same in any language, and however it is laid out
    binds: frozenset[str]
    reads: frozenset[str]  # as it runs
    reads_later: frozenset[str]  # when a function that it defines is called
    changes: frozenset[str]  # in place; for a definition, when it is called

    @property
    def is_definition(self) -> bool:
        is_lambda = isinstance(getattr(self.node, "value", None), ast.Lambda)
        return is_lambda or isinstance(self.node, DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @property
    def always_binds(self) -> bool:
        return isinstance(self.node, (*DEFINITIONS, *IMPORTS, ast.Assign))

    @property
    def imports_all(self) -> bool:
        return isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*"


@lru_cache(maxsize=4096)
def statements_in(cell: str) -> tuple[Statement, ...]:
    """Raises one of UNPARSABLE. A statement that cannot be compiled alone is left out."""
    with warnings.catch_warnings(action="ignore"):
        try:
            tree = ast.parse(cell)
        except SyntaxError:
            cell = _without_magics(cell)
            tree = ast.parse(cell)
        return tuple(s for node in _one_by_one(tree) if (s := _statement(node, cell)))


def _without_magics(cell: str) -> str:
    python = AROUND_A_LINE.sub(r"\1", AROUND_A_CELL.sub(r"\1", cell))
    try:
        return TransformerManager().transform_cell(python)
    except Exception as error:  # IPython itself catches anything here
        raise SyntaxError(str(error)) from None


def _one_by_one(tree: ast.Module) -> Iterator[ast.stmt]:
    """Imports are split, so that an answer that needs `svm` does not wait for `demos`."""
    for node in tree.body:
        if isinstance(node, IMPORTS):
            for alias in node.names:
                single = copy(node)
                single.names = [alias]
                yield single
        else:
            yield node


def _statement(node: ast.stmt, cell: str) -> Statement | None:
    try:
        code = compile(ast.Module([node], []), f"<cell {hash(cell)}>", "exec", FLAGS)
    except SyntaxError:
        return None
    inner = list(_functions_in(code))
    return Statement(
        node,
        code,
        cell,
        _gist(node),
        binds=_names([code], "STORE_NAME", "STORE_GLOBAL"),
        reads=_names([code], "LOAD_NAME", "LOAD_GLOBAL"),
        reads_later=_names(inner, "LOAD_NAME", "LOAD_GLOBAL"),
        changes=_names(inner, "STORE_GLOBAL")
        | _changed(node) & _names([code, *inner], "LOAD_NAME", "LOAD_GLOBAL"),
    )


def _functions_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _functions_in(constant)


def _names(codes: list[CodeType], *operations: str) -> frozenset[str]:
    steps = (step for code in codes for step in dis.get_instructions(code))
    return frozenset(step.argval for step in steps if step.opname in operations)


def _changed(statement: ast.stmt) -> frozenset[str]:
    """`table`, in `table[0] = 1`, `table.append(1)` or `fill(table)`."""
    targets: list[ast.expr] = []
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                targets.append(node)
            case ast.Expr(ast.Call(ast.Attribute(value=owner))):
                targets.append(owner)
            case ast.Expr(ast.Call(ast.Name(function), arguments)):
                targets += [] if function in ("print", "display", "help") else arguments
    return frozenset(filter(None, map(_root, targets)))


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _gist(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
        node = copy(node)
        node.body = node.body[1:]
    return ast.dump(node)
