"""One rule being solved."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer, Outcomes, Period, Values, answer_of, period_of, read_outcomes
from ._answers import read_values
from ._arguments import Count, Counts, count, counts, heap_range, memory_in_bytes, play, position
from ._arguments import read_rule
from ._effort import USUAL_SECONDS, Limits, Worker, stopped_short
from ._errors import InputError, warn_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Engine:
    """One rule in one kind of play. Each call builds on the work of those before it.

    Its methods are the package's functions of the same names. Threads may share an engine, and
    then take turns.

    memory: in bytes, or a text such as "8GiB". By default, 90% of what the process may use.
    keep_values: if False, old Grundy values may be dropped, and are computed again when they are
        read. That bounds the memory of a game whose rare heaps stop coming.
    """

    def __init__(self, rule: str, *, misere: bool = False, memory: int | str | None = None,
                 keep_values: bool = True) -> None:
        parsed = read_rule(rule)
        self._rule = parsed.code
        self._misere = misere
        self._engine = _core.SequenceEngine(parsed, play(misere), memory_in_bytes(memory),
                                            keep_values)
        self._worker = Worker()

    def __repr__(self) -> str:
        return f"Engine({self._rule!r}, misere={self._misere})"

    @property
    def rule(self) -> str:
        """The rule's code, such as "0.77" for Kayles."""
        return self._rule

    @property
    def known(self) -> int:
        """The last heap that needs no more work. Once a period is proved, it is 2**62."""
        return self._worker.call(lambda effort: self._engine.known(), {})

    def values(self, to: Count, *, start: Count = 0, **limits: Unpack[Limits]) -> Values:
        """The Grundy values of the heaps from `start` to `to`, both included."""
        if self._misere:
            raise InputError("values: misere play has only outcomes; use misere()")
        first, last = heap_range(start, to)
        return read_values(self._reach(last, [], limits), first, last, self._worker)

    def misere(self, to: Count, *, start: Count = 0, plus: Counts = (),
               **limits: Unpack[Limits]) -> Outcomes:
        """For the same heaps, whether each is P in misère play, with the heaps `plus` beside it."""
        if not self._misere:
            raise InputError("misere: it needs an engine with misere=True")
        first, last = heap_range(start, to)
        outcomes = self._reach(last, counts("--plus", plus), limits)
        return read_outcomes(outcomes, first, last, self._worker)

    def period(self, to: Count | None = None, *, plus: Counts = (),
               **limits: Unpack[Limits]) -> Period:
        """Computes up to heap `to`, or else until a proof or for 60 seconds.

        A limit is no error here: the result says what holds for the heaps that were reached.
        Those include all that earlier calls have computed, even beyond `to`.
        """
        last = _core.HEAP_LIMIT if to is None else count("--to", to)
        advance = self._advance(last, counts("--plus", plus))

        def work(effort: _core.Effort) -> tuple[Period, str]:
            sequence, stop = advance(effort)
            return period_of(sequence.findings()), stop

        found, stop = self._worker.call(work, limits, USUAL_SECONDS if to is None else None)
        if to is not None and found.reached < last and not found.status.startswith("proved"):
            warn_of([str(stopped_short(found.reached, stop))])
        return found

    def solve(self, heaps: Counts, *, limit: Count = 100, **limits: Unpack[Limits]) -> Answer:
        """Who wins the position, and up to `limit` winning moves.

        The heaps may be of any size if the game is solved. By default it gives up after 60 seconds.
        """
        asked, most = position(heaps), count("--limit", limit)
        return answer_of(self._worker.call(lambda effort: self._engine.solve(asked, effort, most),
                                           limits, USUAL_SECONDS))

    def genus(self, to: Count, **limits: Unpack[Limits]) -> list[str]:
        """The genus of each heap from 0 to `to`, such as "4^146"."""
        last = count("--to", to)
        stop, symbols = self._worker.call(
            lambda effort: (self._engine.advance_genus(last, effort), self._engine.genus()), limits)
        if len(symbols) <= last:
            raise stopped_short(len(symbols) - 1, stop)
        return symbols[:last + 1]

    def _advance(self, last: int,
                 plus: list[int]) -> Callable[[_core.Effort], tuple[_core.Sequence, str]]:
        """The work of going to heap `last`. It gives the sequence, and why it stopped."""
        engine = self._engine
        if plus:
            return lambda effort: engine.beside(plus, last, effort)
        if last == _core.HEAP_LIMIT:
            return lambda effort: (engine, engine.prove(effort))
        return lambda effort: (engine, engine.advance(last, effort))

    def _reach(self, last: int, plus: list[int], limits: Limits) -> _core.Sequence:
        def work(effort: _core.Effort) -> _core.Sequence:
            sequence, stop = self._advance(last, plus)(effort)
            if (plus or stop not in ("max_heap", "proof")) and sequence.known() < last:
                raise stopped_short(sequence.known(), stop)
            return sequence

        return self._worker.call(work, limits)
