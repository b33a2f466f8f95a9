"""Formulas: a small, safe subset of Python's expressions, in integers and fractions."""

import ast
import operator
from collections.abc import Callable
from itertools import islice, pairwise
from typing import Any

from rules_core import arithmetic, operations
from rules_core.decimals import read_decimal
from rules_core.errors import RulesError, UnknownNameError
from rules_core.operations import Columns, Operation, call, constant
from rules_core.values import Scope, Value, is_number, plain, read_number

# Pyodide dies, with no exception to catch, when Python's parser goes too deep.
MAX_LENGTH = 400
MAX_DEPTH = 40

CONSTANTS: Scope = {"true": True, "false": False, "none": None}

_COMMA_IN_NUMBER = "Write a number with no comma, as in 1200 or 1.25."

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: arithmetic.add,
    ast.Sub: arithmetic.subtract,
    ast.Mult: arithmetic.multiply,
    ast.Div: arithmetic.divide,
    ast.FloorDiv: arithmetic.divide_down,
    ast.Mod: arithmetic.remainder,
    ast.Pow: arithmetic.power,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class Formula:
    """A parsed formula. Call it with the values of its `names`.

    `fields` holds each `record.field` that it reads, `memberships` each `'text' in name`, and
    `comparisons` each `name == constant` or `record.field == constant`, so that they can be
    checked before anything runs.
    """

    def __init__(self, text: str):
        self.text = " ".join(text.replace("−", "-").replace("×", "*").split())
        self.names: set[str] = set()
        self.fields: set[tuple[str, str]] = set()
        self.memberships: set[tuple[str, str]] = set()
        self.comparisons: set[tuple[str, object]] = set()
        # The names that are read in any other way than `'text' in name`.
        self.read_whole: set[str] = set()
        self._searched: list[ast.expr] = []
        self._operation = self._compile(self._parse(), 0)

    def __call__(self, scope: Scope) -> Value:
        """Its value. Raises RulesError, quoting the formula, if it can't be worked out."""
        try:
            value: Value = self._operation.one(scope)
        except KeyError as missing:
            raise self._error(UnknownNameError("name", missing.args[0], scope)) from None
        except ZeroDivisionError:
            raise self._error("It divides by zero.") from None
        except OverflowError as error:
            raise self._error(str(error)) from None
        except TypeError:
            raise self._error(self._wrong_kind(scope)) from None
        return value

    def over(self, scope: Scope, columns: Columns, rows: int) -> list[Value] | None:
        """Its value in each of `rows` rows, where `columns` hold the names that vary.

        Gives None if any row fails. The failure may be in a branch that the row would not take,
        so the caller must then try the rows one by one.
        """
        try:
            return list(islice(self._operation.many(scope, columns), rows))
        except ArithmeticError, KeyError, TypeError:
            return None

    def _wrong_kind(self, scope: Scope) -> str:
        for name in sorted(self.names):
            if scope.get(name, 0) is None:
                return f"'{name}' is empty here. Test it first, with given({name})."
        return "It needs a number where it has text, a list or an empty value."

    def _error(self, problem: str | RulesError) -> RulesError:
        shown = self.text if len(self.text) <= 80 else f"{self.text[:80]}…"
        error = RulesError(problem) if isinstance(problem, str) else problem
        return error.prefixed(f"The formula `{shown}` can't work.")

    def _parse(self) -> ast.expr:
        if len(self.text) > MAX_LENGTH:
            raise self._error(f"It is over {MAX_LENGTH} characters long. Split it into steps.")
        if sum(map(self.text.count, "([{")) > MAX_DEPTH:
            raise self._error(f"It has over {MAX_DEPTH} brackets. Split it into steps.")
        try:
            return ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError) as error:
            raise self._error(_syntax_advice(self.text, error)) from None

    def _compile(self, node: ast.expr, depth: int) -> Operation:
        if depth > MAX_DEPTH:
            raise self._error(f"It is nested over {MAX_DEPTH} deep. Split it into steps.")

        def part(child: ast.expr) -> Operation:
            return self._compile(child, depth + 1)

        match node:
            case ast.Constant(value=float()):
                return constant(self._decimal(node))
            case ast.Constant(value=int() | str() | None as value):
                return constant(value)
            case ast.Name(id=name) if name in CONSTANTS:
                return constant(CONSTANTS[name])
            case ast.Name(id=name):
                self.names.add(name)
                if node not in self._searched:
                    self.read_whole.add(name)
                return operations.name(name)
            case ast.Attribute(value=ast.Name(id=name) as record, attr=field):
                self.fields.add((name, field))
                return operations.field(part(record), field)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return call(operator.not_, part(operand))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                factor = constant(-1 if isinstance(sign, ast.USub) else 1)
                return call(arithmetic.multiply, factor, part(operand))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return call(_OPERATORS[type(op)], part(left), part(right))
            case ast.BoolOp(values=values) if any(isinstance(v, ast.Constant) for v in values):
                raise self._error("Each side of `or` and `and` is a test. Write x in (1, 2).")
            case ast.BoolOp(op=op, values=values):
                return operations.logic(
                    any if isinstance(op, ast.Or) else all, [*map(part, values)]
                )
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return operations.either(part(test), part(body), part(otherwise))
            case ast.Compare(left=left, ops=ops, comparators=rest) if all(
                type(op) in _OPERATORS for op in ops
            ):
                self._note_comparison(node)
                sides = [part(side) for side in (left, *rest)]
                tests = [call(_OPERATORS[type(op)], *sides[i : i + 2]) for i, op in enumerate(ops)]
                return tests[0] if len(tests) == 1 else operations.logic(all, tests)
            case ast.Tuple(elts=items) | ast.List(elts=items) if depth and items:
                return call(lambda *values: values, *map(part, items))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return call(self._function(name, len(arguments)), *map(part, arguments))
            case ast.Tuple() if self.text.replace(",", "").isdecimal():
                raise self._error(_COMMA_IN_NUMBER)
        written = ast.get_source_segment(self.text, node)
        raise self._error(f"`{written}` is not something that a formula can do.")

    def _decimal(self, node: ast.expr) -> Value:
        # Read from the text, because the float 0.1 is not one tenth.
        written = ast.get_source_segment(self.text, node) or ""
        if "e" in written.lower():
            raise self._error(f"Write {written} out in digits.")
        return read_decimal(written.replace("_", "").removesuffix("."))

    def _function(self, name: str, count: int) -> Callable[..., Value]:
        if name not in arithmetic.FUNCTIONS:
            raise self._error(UnknownNameError("function", name, arithmetic.FUNCTIONS))
        function, takes_many = arithmetic.FUNCTIONS[name]
        if count < 2 if takes_many else count != 1:
            raise self._error(f"{name}() takes {'two or more values' if takes_many else 'one'}.")
        return function

    def _note_comparison(self, node: ast.expr) -> None:
        match node:
            case ast.Compare(
                left=ast.Constant(value=str(item)),
                ops=[ast.In() | ast.NotIn()],
                comparators=[ast.Name(id=name) as searched],
            ):
                self.memberships.add((name, item))
                self._searched.append(searched)
            case ast.Compare(
                left=left,
                ops=[ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()],
                comparators=[right],
            ):
                for subject, other in ((left, right), (right, left)):
                    values = other.elts if isinstance(other, ast.Tuple | ast.List) else [other]
                    if name := _dotted_name(subject):
                        self.comparisons |= {
                            (name, each.value) for each in values if isinstance(each, ast.Constant)
                        }


def _dotted_name(node: ast.expr) -> str:
    """Such as "total" or "check.total", or nothing for any other expression."""
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id=name), attr=field):
            return f"{name}.{field}"
    return ""


def _syntax_advice(text: str, error: Exception) -> str:
    if not text:
        return "It is empty."
    if text.replace(",", "").isdecimal() and "," in text:
        return _COMMA_IN_NUMBER
    if text.count("(") != text.count(")"):
        return (
            "Its brackets don't match. Inside [ ], YAML cuts a formula at each comma: "
            "give the formula a line of its own, or put it in quotes."
        )
    if any(a.isdigit() and b in "dD" for a, b in pairwise(text)):
        return "Dice belong in a step of their own, such as {roll: 2d6}."
    if "=" in text.replace("==", "").replace("<=", "").replace(">=", "").replace("!=", ""):
        return "To compare two values, write ==."
    return f"It is not written as a formula: {getattr(error, 'msg', error)}."


def optional_formula(text: str | None) -> Formula | None:
    return None if text is None else Formula(text)


def read_amount(typed: object, numbers: Scope) -> int | str:
    """A number, or a formula over `numbers`, as rules.json holds it: 3, or a fraction as "2/3".

    Raises RulesError if it is neither.
    """
    number = read_number(typed)
    value = Formula(str(typed))(numbers) if number is None else number
    if not is_number(value):
        raise RulesError(f"'{typed}' must be a number, or the name of one in `numbers`.")
    return value if type(value) is int else str(plain(value))
