# The C++ classes of include/nimsweep, as python/*.cpp binds them. Those headers describe them.

import enum
import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_File = str | os.PathLike[str]
_Count = int | None

VERSION: str
HEAP_LIMIT: int

def default_threads() -> int: ...
def numbering_note(text: str, /) -> str: ...
def parse_count(text: str, /) -> int: ...
def parse_memory(text: str, /) -> int: ...
def parse_rules(text: str, /) -> list[Rule]: ...
def parse_seconds(text: str, /) -> float: ...
def split_heaps(text: str, /) -> list[str]: ...
def run_sweep(request: SweepRequest, effort: Effort, /) -> SweepReport: ...
def verify_sweep(request: VerifyRequest, effort: Effort, /) -> VerifyReport: ...

class Rule:
    code: str
    def __init__(self, text: str, /) -> None: ...

class Play(enum.Enum):
    NORMAL = 0
    MISERE = 1

class WorkProgress:
    done: int
    unit: str
    fraction: float | None
    detail: str

class Effort:
    def __init__(self, threads: int, seconds: float | None, with_progress: bool, /) -> None: ...
    def stop(self) -> None: ...
    def news(self) -> WorkProgress | None: ...

class Findings:
    status: str
    reached: int
    cycle: tuple[int, int, int] | None  # The preperiod, the period and the saltus.

class LargeNumber:
    def __init__(self, text: str, /) -> None: ...
    def __int__(self) -> int: ...

class WinningMove:
    heap: LargeNumber
    take: LargeNumber
    leaves: list[LargeNumber]

class PositionAnswer:
    is_losing: bool
    value: LargeNumber | None
    method: str
    winning_moves: list[WinningMove]
    winning_count: LargeNumber | None

class Sequence:
    def findings(self) -> Findings: ...
    def known(self) -> int: ...
    def values(self, first: int, last: int, /) -> NDArray[np.uint32]: ...

class SequenceEngine(Sequence):
    def __init__(self, rule: Rule, play: Play, memory: _Count, keep_values: bool, /) -> None: ...
    def advance(self, last: int, effort: Effort, /) -> str: ...
    def prove(self, effort: Effort, /) -> str: ...
    def solve(self, heaps: list[LargeNumber], effort: Effort, most: int, /) -> PositionAnswer: ...
    def beside(self, plus: list[int], last: int, effort: Effort, /) -> tuple[Sequence, str]: ...
    def advance_genus(self, last: int, effort: Effort, /) -> str: ...
    def genus(self) -> list[str]: ...

class QuotientSearch:
    def __init__(self, rule: Rule, memory: _Count, /) -> None: ...
    def advance(self, last: int, effort: Effort, /) -> str: ...
    def is_losing(self, heaps: list[int], /) -> bool: ...
    def element(self, heaps: list[int], /) -> str: ...
    def presentation(self) -> ResultTable: ...

class Kind(enum.Enum):
    NUMBERS = 0
    TEXTS = 1
    LARGE_NUMBERS = 2
    LISTS = 3

class ResultColumn:
    name: str
    kind: Kind
    texts: list[str]
    def numbers_and_mask(self) -> tuple[NDArray[np.int64], NDArray[np.bool_]]: ...

class ResultTable:
    columns: list[ResultColumn]

class ExportedTable:
    content: ResultTable
    shortfall: str | None
    notes: list[str]

class ExportedBytes:
    content: bytes
    shortfall: str | None
    notes: list[str]

class TableQuery:
    def __init__(self, table: str, rules: list[str], play: Play, status: list[str],
                 known_to: _Count, where: list[str], distinct: bool, columns: list[str],
                 sort: list[str], limit: _Count, start: _Count, to: _Count, width: _Count,
                 period: _Count, plus: list[int], one: str | None, /) -> None: ...

class TableStyle:
    def __init__(self, format: str, caption: str, label: str, /) -> None: ...

class PlotQuery:
    def __init__(self, rule: str, plot: str, start: _Count, to: _Count, width: _Count,
                 with_title: bool, /) -> None: ...

class ResultsFile:
    def __init__(self, path: _File, /) -> None: ...
    def rules(self) -> list[Rule]: ...
    def config(self) -> str: ...
    def sequence(self, rule: Rule, play: Play, /) -> Sequence: ...
    def solve(self, rule: Rule, play: Play, heaps: list[LargeNumber], effort: Effort, most: int,
              /) -> PositionAnswer: ...
    def table(self, query: TableQuery, effort: Effort, /) -> ExportedTable: ...
    def formatted(self, query: TableQuery, style: TableStyle, effort: Effort,
                  /) -> ExportedBytes: ...
    def plot(self, query: PlotQuery, ending: str, effort: Effort, /) -> ExportedBytes: ...

class SweepRequest:
    def __init__(self, config: _File, folder: _File, memory: _Count, /) -> None: ...

class SweepReport:
    folder: Path
    cut: str | None
    problems: list[str]
    notes: list[str]

class VerifyRequest:
    def __init__(self, path: _File, rules: list[str], all: bool, prefix: _Count, samples: _Count,
                 search: _Count, seed: _Count, memory: _Count, /) -> None: ...

class VerifyReport:
    faults: list[str]
    cut: str | None
    totals: ResultTable
    verdicts: ResultTable
    notes: list[str]
