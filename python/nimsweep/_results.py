"""The results of a sweep."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer, Outcomes, Period, Values, answer_of, period_of, read_outcomes
from ._answers import read_values
from ._arguments import Count, Counts, PathLike, count, count_if_given, heap_range, play, position
from ._arguments import read_rule, rule_text
from ._effort import Limits, Worker
from ._errors import warn_of
from ._plot import Plot
from ._tables import Selection, frame_of, query_of

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack


class Results:
    """A results folder, or its results.h5 alone, of any release.

    It shows the file as it was when it was opened. A heap beyond those computed is known only
    under a proved period, and never under one that is just observed.
    """

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._file = _core.ResultsFile(self.path.absolute())
        self._worker = Worker()

    def __repr__(self) -> str:
        return f"Results({str(self.path)!r})"

    @property
    def rules(self) -> list[str]:
        """The codes of the rules, in the order of the summary."""
        with self._worker.lock:
            return [rule.code for rule in self._file.rules()]

    @property
    def config(self) -> str:
        """The text of the config that made the results."""
        with self._worker.lock:
            return self._file.config()

    def table(self, name: str = "summary", **selection: Unpack[Selection]) -> pandas.DataFrame:
        """A table of `nimsweep export`, with the columns that its CSV has.

        `Selection` lists the keyword arguments. Unknown numbers are <NA>, and unknown texts None.
        """
        query, limits = query_of(name, selection)
        made = self._worker.call(lambda effort: self._file.table(query, effort), limits)
        warn_of([*made.notes, made.shortfall])
        return frame_of(made.content)

    def export(self, name: str = "summary", format: str = "text", *, caption: str = "",
               label: str = "", **selection: Unpack[Selection]) -> str:
        """The same table as the text that `nimsweep export` prints, such as LaTeX or a b-file."""
        query, limits = query_of(name, selection)
        style = _core.TableStyle(format, caption, label)
        made = self._worker.call(lambda effort: self._file.formatted(query, style, effort), limits)
        warn_of([*made.notes, made.shortfall])
        return made.content.decode()

    def values(self, rule: str, to: Count | None = None, *, start: Count = 0) -> Values:
        """The Grundy values of the heaps from `start` to `to`, by default the last computed."""
        return read_values(*self._heaps(rule, False, start, to), self._worker)

    def misere(self, rule: str, to: Count | None = None, *, start: Count = 0) -> Outcomes:
        """For the same heaps, whether each is P in misère play."""
        return read_outcomes(*self._heaps(rule, True, start, to), self._worker)

    def period(self, rule: str, *, misere: bool = False) -> Period:
        """What the sweep found of the period of the values, or of the misère outcomes."""
        return period_of(self._sequence(rule, misere).findings())

    def solve(self, rule: str, heaps: Counts, *, misere: bool = False, limit: Count = 100,
              **limits: Unpack[Limits]) -> Answer:
        """Who wins a position, by the stored values, quotient, counter or layer.

        Nothing is computed, so it raises `OutOfReach` if none of those decides the position and
        its moves.
        """
        game, asked, most = read_rule(rule), position(heaps), count("--limit", limit)
        return answer_of(self._worker.call(
            lambda effort: self._file.solve(game, play(misere), asked, effort, most), limits))

    def plot(self, rule: str, name: str = "values", *, start: Count | None = None,
             to: Count | None = None, width: Count | None = None, title: bool = True,
             **limits: Unpack[Limits]) -> Plot:
        """A figure of `nimsweep plot`, such as "values", "outcomes" or "pairs"."""
        query = _core.PlotQuery(rule_text(rule), name, count_if_given("--from", start),
                                count_if_given("--to", to), count_if_given("--width", width), title)

        def draw(ending: str) -> _core.ExportedBytes:
            return self._worker.call(lambda effort: self._file.plot(query, ending, effort), limits)

        svg = draw(".svg")
        warn_of([*svg.notes, svg.shortfall])
        return Plot(svg.content.decode(), lambda ending: draw(ending).content)

    def _sequence(self, rule: str, misere: bool) -> _core.Sequence:
        game = read_rule(rule)
        with self._worker.lock:
            return self._file.sequence(game, play(misere))

    def _heaps(self, rule: str, misere: bool, start: Count,
               to: Count | None) -> tuple[_core.Sequence, int, int]:
        sequence = self._sequence(rule, misere)
        return sequence, *heap_range(start, sequence.findings().reached if to is None else to)
