"""One question about one rule, without an engine of the caller's."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._answers import HEAPS_AT_ONCE, Answer, Outcomes, Period, Values
from ._arguments import Count, Counts, heap_range, rule_text
from ._effort import Limits
from ._engine import Engine
from ._errors import InputError
from ._quotient import Quotient

if TYPE_CHECKING:
    from typing_extensions import Unpack

Solver = TypeVar("Solver")

# The solver of the last call that was stopped, under what it was made of. There is one at most.
stopped: dict[str, Any] = {}


@contextmanager
def resumable(kind: Callable[..., Solver], rule: str, last: object = None,
              **options: object) -> Iterator[Solver]:
    """`last` is the last heap, if a solver that has gone further would give another answer."""
    key = repr((kind, rule, last, options))
    solver = stopped.pop(key, None) or kind(rule, **options)
    try:
        yield solver
    except (InputError, MemoryError):
        raise
    except BaseException as cause:
        stopped.clear()
        if getattr(cause, "reason", None) != "memory":
            stopped[key] = solver
        raise


def rules(pattern: str) -> list[str]:
    """The codes of all rules that match a pattern, such as "0.1?" or "subsets(3, 1..9)"."""
    return [rule.code for rule in _core.parse_rules(rule_text(pattern))]


def values(rule: str, to: Count, *, start: Count = 0, memory: int | str | None = None,
           **limits: Unpack[Limits]) -> Values:
    """The Grundy values of the heaps from `start` to `to`, both included.

    The array has the smallest signed type that holds them.
    """
    first, last = heap_range(start, to)
    # The latest values are always at hand, so a short range needs none of those before it.
    with resumable(Engine, rule, memory=memory,
                   keep_values=last - first >= HEAPS_AT_ONCE) as engine:
        return engine.values(to, start=start, **limits)


def misere(rule: str, to: Count, *, start: Count = 0, plus: Counts = (),
           memory: int | str | None = None, **limits: Unpack[Limits]) -> Outcomes:
    """For each heap from `start` to `to`, whether it is P in misère play.

    With plus=[4, 4], the position is that heap + 4 + 4.
    """
    with resumable(Engine, rule, misere=True, memory=memory) as engine:
        return engine.misere(to, start=start, plus=plus, **limits)


def period(rule: str, to: Count | None = None, *, misere: bool = False, plus: Counts = (),
           memory: int | str | None = None, **limits: Unpack[Limits]) -> Period:
    """The period of the Grundy values, or of the misère outcomes.

    It computes up to heap `to`, or else until a proof or for 60 seconds. Check the result's
    `status`: a period that is only "observed" may fail at the next heap.
    """
    with resumable(Engine, rule, to, misere=misere, memory=memory, keep_values=False) as engine:
        return engine.period(to, plus=plus, **limits)


def solve(rule: str, heaps: Counts, *, misere: bool = False, limit: Count = 100,
          memory: int | str | None = None, **limits: Unpack[Limits]) -> Answer:
    """Who wins a position, and up to `limit` winning moves.

    The heaps may be of any size if the game is solved. By default it gives up after 60 seconds.
    """
    with resumable(Engine, rule, misere=misere, memory=memory) as engine:
        return engine.solve(heaps, limit=limit, **limits)


def genus(rule: str, to: Count, *, memory: int | str | None = None,
          **limits: Unpack[Limits]) -> list[str]:
    """The genus of each heap from 0 to `to`, such as "4^146"."""
    with resumable(Engine, rule, misere=True, memory=memory) as engine:
        return engine.genus(to, **limits)


def quotient(rule: str, to: Count | None = None, *, memory: int | str | None = None,
             **limits: Unpack[Limits]) -> Quotient:
    """The misère quotient up to heap `to`, or else until a proof or for 60 seconds."""
    with resumable(Quotient, rule, to, memory=memory) as search:
        return search.extend(to, **limits)
