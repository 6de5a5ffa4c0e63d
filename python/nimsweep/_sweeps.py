"""Running a sweep, and checking its results."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _core
from ._arguments import Count, PathLike, Texts, count_if_given, memory_in_bytes, rule_texts
from ._effort import Limits, Worker
from ._errors import Error, OutOfReach, warn_of
from ._results import Results
from ._tables import fields_of, frame_of

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack


def run(config: PathLike, out: PathLike | None = None, *, memory: int | str | None = None,
        **limits: Unpack[Limits]) -> Results:
    """Runs, resumes or extends the sweep of a TOML file, and opens its results.

    The folder `out` is by default results/runs/<name>. At Ctrl-C or the time limit the work is
    saved there, and the same call goes on.
    """
    request = _core.SweepRequest(config, out or "", memory_in_bytes(memory))
    report = Worker().call(lambda effort: _core.run_sweep(request, effort), limits)
    warn_of(report.notes)
    if report.cut:
        again = "with more memory " if report.cut == "memory" else ""
        raise OutOfReach(
            f"{report.folder}: interrupted, with the work saved; run again {again}to go on",
            report.cut)
    if report.problems:
        raise Error("\n".join(report.problems))
    return Results(report.folder)


@dataclass(frozen=True)
class Verification:
    """What `verify` found. It is true if there is no fault, and no limit cut the checks short.

    faults: one line for each.
    rules: a row for each rule and kind of play, which says what was confirmed and what was not.
    totals: counts of what was checked, under the names that `nimsweep verify` prints.
    cut: the limit that left something unchecked, such as "time".
    """

    faults: list[str]
    cut: str | None
    rules: pandas.DataFrame = field(repr=False)
    totals: dict[str, int | str] = field(repr=False)

    def __bool__(self) -> bool:
        return not self.faults and not self.cut


def verify(path: PathLike, *, rule: Texts = (), all: bool = False, prefix: Count | None = None,
           samples: Count | None = None, search: Count | None = None, seed: Count | None = None,
           memory: int | str | None = None, **limits: Unpack[Limits]) -> Verification:
    """Checks a results folder, or a lone results.h5, by independent code.

    The arguments are the options of `nimsweep verify`. Without `all`, long sequences are only
    sampled, and large layers are not checked.
    """
    request = _core.VerifyRequest(
        path, rule_texts(rule), all, count_if_given("--prefix", prefix),
        count_if_given("--samples", samples), count_if_given("--search", search),
        count_if_given("--seed", seed), memory_in_bytes(memory))
    report = Worker().call(lambda effort: _core.verify_sweep(request, effort), limits)
    warn_of(report.notes)
    return Verification(report.faults, report.cut, frame_of(report.verdicts),
                        fields_of(report.totals))
