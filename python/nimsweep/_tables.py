"""Asking for a table, and taking it over from C++."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Count, Counts, Texts, count_if_given, counts, play, rule_texts, texts
from ._effort import Limits

if TYPE_CHECKING:
    import pandas


class Selection(Limits, total=False):
    """The keyword arguments that choose from a table: the options of `nimsweep export`.

    rule: a rule or a pattern, or a list of them.
    misere: whether `status`, `known_to` and tables such as "p-heaps" go by misère play.
    status, known_to, distinct: these choose rules.
    where: tests on rules or rows, such as "normal_period>=100".
    columns, sort: lists of names. "normal_period:desc" sorts downwards.
    start, to: the first and the last heap.
    limit, width, period, plus, one: as in `nimsweep export --help`.
    """

    rule: Texts
    misere: bool
    status: Texts
    known_to: Count | None
    where: Texts
    distinct: bool
    columns: Texts
    sort: Texts
    limit: Count | None
    start: Count | None
    to: Count | None
    width: Count | None
    period: Count | None
    plus: Counts
    one: str | None


def query_of(table: str, selection: Selection) -> tuple[_core.TableQuery, Limits]:
    left: Any = {name: given for name, given in selection.items() if given is not None}

    def words(name: str) -> list[str]:
        return " ".join(texts(left.pop(name, ()))).replace(",", " ").split()

    def number(name: str, option: str) -> int | None:
        return count_if_given(option, left.pop(name, None))

    return _core.TableQuery(
        table, rule_texts(left.pop("rule", ())), play(left.pop("misere", False)), words("status"),
        number("known_to", "--known-to"), texts(left.pop("where", ())),
        left.pop("distinct", False), words("columns"), words("sort"), number("limit", "--limit"),
        number("start", "--from"), number("to", "--to"), number("width", "--width"),
        number("period", "--period"), counts("--plus", left.pop("plus", ())),
        left.pop("one", None)), left


CELL_OF_TEXT: dict[_core.Kind, Callable[[str], Any]] = {
    _core.Kind.TEXTS: lambda text: text or None,
    _core.Kind.LARGE_NUMBERS: lambda text: int(text) if text else None,
    _core.Kind.LISTS: lambda text: [int(number) for number in text.split()],
}


def cells_of(column: _core.ResultColumn) -> list[Any]:
    if column.kind != _core.Kind.NUMBERS:
        return list(map(CELL_OF_TEXT[column.kind], column.texts))
    numbers, unknown = column.numbers_and_mask()
    return [None if missing else int(number) for number, missing in zip(numbers, unknown)]


def fields_of(table: _core.ResultTable) -> dict[str, Any]:
    """Of a table with one row."""
    return {column.name: cells_of(column)[0] for column in table.columns}


def frame_of(table: _core.ResultTable) -> pandas.DataFrame:
    import pandas  # It takes half a second, and most calls do without it.

    def series_of(column: _core.ResultColumn) -> Any:
        if column.kind != _core.Kind.NUMBERS:
            return pandas.Series(cells_of(column), dtype=object, name=column.name)
        # The usual float with NaN would round numbers above 2**53.
        numbers, unknown = column.numbers_and_mask()
        cells = pandas.arrays.IntegerArray(numbers, unknown) if unknown.any() else numbers
        return pandas.Series(cells, name=column.name)

    columns = [series_of(column) for column in table.columns]
    return pandas.concat(columns, axis="columns") if columns else pandas.DataFrame()
