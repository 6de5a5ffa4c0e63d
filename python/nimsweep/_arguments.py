"""Reads arguments with the commands' own parsers, so that both take and refuse the same."""

import os
from collections.abc import Callable, Iterable
from typing import SupportsIndex, TypeVar, cast

import numpy as np

from . import _core
from ._errors import InputError, warn_of

# A whole number, or one written as on the command line: 1e6 or "2^20".
Count = SupportsIndex | float | str
Counts = Count | Iterable[Count]
Texts = str | Iterable[str]
PathLike = str | os.PathLike[str]

Parsed = TypeVar("Parsed")


def parsed(option: str, parse: Callable[[str], Parsed], given: object) -> Parsed:
    try:
        return parse(str(given).encode(errors="replace").decode())
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


def exact(given: Count) -> Count:
    """A large float may have been rounded: int(1e30) is not 10**30."""
    if not isinstance(given, (float, np.floating)) or not float(given).is_integer():
        return given
    if given >= 2**min(53, np.finfo(type(given)).nmant + 1):
        raise InputError(f"{given}: a float so large is not exact; give an int, such as 10**30")
    return int(given)


def count(option: str, given: Count) -> int:
    return parsed(option, _core.parse_count, exact(given))


def count_if_given(option: str, given: Count | None) -> int | None:
    return None if given is None else count(option, given)


def each_count(given: Counts) -> list[Count]:
    """One number stands for a list of it, and a text may be a sum such as "21+21"."""
    if isinstance(given, str):
        return list(_core.split_heaps(given))
    if isinstance(given, bytes) or getattr(given, "ndim", None) == 0:
        return [cast(Count, given)]  # Neither is a list of numbers, though each has __iter__.
    return list(given) if isinstance(given, Iterable) else [given]


def counts(option: str, given: Counts) -> list[int]:
    return [count(option, one) for one in each_count(given)]


def position(heaps: Counts) -> list[_core.LargeNumber]:
    return [parsed("HEAP", _core.LargeNumber, exact(heap)) for heap in each_count(heaps)]


def texts(given: Texts) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def rule_text(given: str) -> str:
    if not isinstance(given, str):
        raise InputError(f'rule {given!r}: write it as text, such as "0.07"')
    text = given.encode(errors="replace").decode()
    warn_of([_core.numbering_note(text)])
    return text


def rule_texts(given: Texts) -> list[str]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [rule_text(given)]
    return [rule_text(one) for one in given]


def read_rule(given: str) -> _core.Rule:
    return _core.Rule(rule_text(given))


def play(misere: bool) -> _core.Play:
    return _core.Play.MISERE if misere else _core.Play.NORMAL


def heap_range(start: Count, to: Count) -> tuple[int, int]:
    first, last = count("--from", start), count("--to", to)
    if first > last:
        raise InputError(f"--from: {first} is beyond --to {last}")
    return first, last


def memory_in_bytes(given: int | str | None) -> int | None:
    if given is None:
        return None
    return parsed("--memory", _core.parse_memory, given if isinstance(given, str) else f"{given}B")
