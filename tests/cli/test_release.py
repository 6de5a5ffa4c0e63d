"""Folders that releases wrote. Never regenerate one: each stands for folders that users hold.

Those of format 1 are from release 1.0.0, and those of format 2 from 1.1.0. test_install.py builds
the example of release 1.0.0 against the installed library.
"""

import os
import re
import shutil
import struct
import unittest
import zlib

from support import SANITIZED, TABLES, Case

PART = "parts/shard-0-of-1-fixture.part"
UNCOMPARED = re.compile("_method$|^search_|same_|_p_heap|_(exceptions|stage|saltus)$|^last_zero$")
MISERE_TABLES = ("quotient", "heap-map", "growth", "genus", "counts", "pairs", "winning-moves")


def flip_saved_bit(path, code, play, array, offset):
    """Changes one byte of an array in a part, and mends the checksums."""
    data = bytearray(path.read_bytes())
    index, = struct.unpack_from("<q", data, len(data) - 16)
    key = struct.pack(f"<q{len(code)}sq", len(code), code, ("normal", "misere").index(play))
    place = data.index(key, index) + len(key) + 7 * 8  # Six numbers and an empty message.
    start, size = struct.unpack_from("<2q", data, place)
    at = start
    while True:
        name_size, data_size = struct.unpack_from("<2q", data, at)
        at += 16 + name_size
        if data[at - name_size:at] == array:
            break
        at += data_size
    data[at + offset] ^= 1
    struct.pack_into("<q", data, place + 16, zlib.crc32(data[start:start + size]))
    struct.pack_into("<I", data, len(data) - 4, zlib.crc32(data[index:-4]))
    path.write_bytes(data)


class Promises(Case):
    """What holds for every fixture. Each test has a copy of it, named `old`."""

    fixture = ""
    merge_status = 0
    edits: dict = {}  # To the config, so that a run has a little more to do.
    tables: tuple = TABLES
    mark = ("0.106", "normal", "values", 4000)  # A record, an array of it, and a heap in that.
    numbering = ("0.106", 0)  # The config's rule that has this standard form, and its shift.

    def setUp(self):
        super().setUp()
        self.old = self.copy_fixture(self.fixture, "old")
        text = (self.old / "config.toml").read_text()
        for before, after in self.edits.items():
            self.assertIn(before, text)
            text = text.replace(before, after)
        (self.here / "more.toml").write_text(text)

    def watch_the_part(self):
        """A part may be removed once it is superseded. The link still shows any write to it."""
        link = self.here / "link"
        os.link(self.old / PART, link)
        before = link.read_bytes()

        def check():
            for path in (link, self.old / PART):
                self.assertTrue(not path.exists() or path.read_bytes() == before, "it was altered")

        self.addCleanup(check)

    def facts(self, folder, table):
        """The table, less the columns that say how an engine went about it, or are newer."""
        return [{name: cell for name, cell in row.items() if not UNCOMPARED.search(name)}
                for row in self.json("export", folder, "--table", *table.split())]

    def assert_as_new(self, folder="old"):
        for table in self.tables:
            old = self.facts(folder, table)
            self.assertTrue(old and old == self.facts("new", table), f"{folder}: {table}")
        self.nimsweep("verify", folder)

    def test_it_goes_on_to_the_results_of_a_fresh_run(self):
        shutil.copytree(self.old, self.here / "merged")
        self.watch_the_part()
        self.nimsweep("merge", "merged", status=self.merge_status)
        for folder in ("old", "merged", "new"):
            self.nimsweep("run", "more.toml", "--out", folder)
        self.assert_as_new()
        self.assert_as_new("merged")

    def test_it_goes_on_from_the_saved_state(self):
        """A wrong term that is put into the state shows in the results only if none starts over."""
        code, play, array, heap = self.mark
        rule, shift = self.numbering
        table = "values" if play == "normal" else "outcomes"
        [right] = self.json("values" if play == "normal" else "misere", code,
                            "--from", heap, "--to", heap)
        [part] = (path for path in self.old.glob("parts/*") if array.encode() in path.read_bytes()
                  and code.encode() in path.read_bytes())
        flip_saved_bit(part, code.encode(), play, array.encode(), heap)
        shutil.copytree(self.old, self.here / "merged")
        self.nimsweep("merge", "merged", status=self.merge_status)
        for folder in ("old", "merged"):
            self.nimsweep("run", "more.toml", "--out", folder)
            [row] = self.json("export", folder, "--table", table, "--rule", rule,
                              "--from", heap + shift, "--to", heap + shift)
            self.assertNotEqual(row[table[:-1]], right[table[:-1]], folder)


class Finished(Promises):
    states = {"done"}

    def test_it_opens_and_merges_as_a_fresh_run(self):
        self.watch_the_part()
        self.nimsweep("run", "old/config.toml", "--out", "new")
        self.assertEqual({row["state"] for row in self.json("status", "old")}, self.states)
        parts = sorted(os.listdir(self.old / "parts"))
        self.assert_as_new()
        self.nimsweep("verify", "old", "--all", "--prefix", 100)
        self.assertEqual(sorted(os.listdir(self.old / "parts")), parts)

        self.assertRegex(self.nimsweep("run", "old/config.toml", "--out", "old").stderr,
                         r"\b0 computations finished")
        (self.old / "results.h5").unlink()
        self.nimsweep("merge", "old")
        self.assert_as_new()


class Interrupted(Promises):
    merge_status = 1
    reached = 0

    def test_it_opens_and_merges_as_far_as_it_got(self):
        self.watch_the_part()
        [row] = self.json("status", "old")
        self.assertEqual((row["state"], row["reached"]), ("unfinished", self.reached))
        self.assertIn("not finished", self.nimsweep("merge", "old", status=1).stderr)
        [summary] = self.json("export", "old")
        self.assertEqual((summary[f"{row['play']}_stopped_by"], summary[f"{row['play']}_reached"]),
                         ("unfinished", self.reached))
        for line in self.nimsweep("verify", "old", status=1).stderr.splitlines():
            self.assertIn("not finished", line)


class Plain(Finished):
    fixture = "format-1"
    edits = {"5000": "9000", "24": "30"}


class Solved(Finished):
    fixture = "format-1-solved"
    edits = {"70000": "80000", "30": "34"}
    tables = ("summary", "statistics", "values --from 65000 --to 70000 --rule 0.106", "outcomes",
              "histogram", "records", "zeros", *MISERE_TABLES)

    def test_its_certificate_is_accepted(self):
        self.assertEqual(self.json("verify", "old/certificate.json")["order"], 20)


class WithinALayer(Interrupted):
    fixture = "format-1-interrupted"
    reached = 74
    edits = {"130": "98"}
    tables = ("summary", "outcomes", "pairs", "genus", "counts")
    mark = ("0.137", "misere", "fallback.values", 40)
    numbering = ("0.07", 1)


@unittest.skipIf(SANITIZED, "2^25 heaps are slow under sanitizers")
class MiddleDropped(Interrupted):
    fixture = "format-1-dropped"
    reached: int = 21_955_448
    # The first values, some that were dropped, those around the checkpoint, and the last.
    tables = ("summary", "statistics", "histogram", "records", "zeros",
              *(f"values --from {heap} --to {heap + 999}"
                for heap in (0, 10**7, reached - 500, 2**25 - 999)))
    mark = ("0.106", "normal", "early", 4000)


@unittest.skipIf(SANITIZED, "the fixtures of format 1 take the same paths in less time")
class Staged(Finished):
    """With a counter, a saltus, a skipped twin and a short proof."""

    fixture = "format-2"
    edits = {"= 3000": "= 4000", "= 24": "= 30"}
    tables = ("summary", "statistics", "values", "outcomes --to 24 --rule 0.07", "histogram",
              "counter --rule 4.7", *MISERE_TABLES)
    mark = ("sub(squares)", "normal", "values", 1000)
    numbering = ("sub(squares)", 0)

    def facts(self, folder, table):
        if table.startswith("counter"):
            return self.json("export", folder, "--table", *table.split())
        return super().facts(folder, table)


@unittest.skipIf(SANITIZED, "the fixtures of format 1 take the same paths in less time")
class StillOpen(Finished):
    """With the method of pairs, a stop at max_work after two stages, a counter that is only
    guessed, and a game that goes on tamely."""

    fixture = "format-2-open"
    states = {"done", "stopped"}
    edits = {"= 600": "= 700", "3e6": "4e6", "5000": "9000"}
    tables = ("summary", "statistics", "values", "outcomes", "quotient")
    mark = ("0.7[0040]", "normal", "values", 0)  # Its values have two bytes each.
    numbering = ("0.7[0040]", 0)

    def test_more_work_proves_the_counter(self):
        config = self.here / "more.toml"
        config.write_text(config.read_text().replace("1e7", "3e7"))
        self.nimsweep("run", config, "--out", "old")
        [row] = self.json("export", "old", "--rule", "0.26")
        self.assertEqual(row["misere_method"], "counter")

    def test_its_certificate_is_accepted(self):
        self.assertEqual(self.json("verify", "old/counter.json")["counter"], "proved")


class WithinAFoldedLayer(Interrupted):
    fixture = "format-2-interrupted"
    reached = 94
    tables = ("summary", "outcomes", "pairs")
    mark = WithinALayer.mark
    numbering = WithinALayer.numbering


@unittest.skipIf(SANITIZED, "the fixtures of format 1 take the same paths in less time")
class StoppedAndWithinAGenus(Case):
    def test_each_stop_is_read_and_then_passed(self):
        config = self.copy_fixture("format-2-stopped", "old") / "config.toml"
        self.nimsweep("merge", "old", status=1)
        self.assertEqual([(row["normal_stopped_by"], row["normal_reached"],
                           row["misere_stopped_by"], row["misere_reached"])
                          for row in self.json("export", "old")],
                         [("time", 40823, "max_heap", 12), ("proof", 175, "memory", 81),
                          ("max_heap", 1000, "unfinished", 100)])
        genus = self.json("export", "old", "--table", "genus", "--rule", "0.6")
        self.assertEqual(genus[-1]["heap"], 85)

        (self.here / "more.toml").write_text(re.sub("limits.*\n", "", config.read_text()))
        for folder in ("old", "new"):
            self.nimsweep("run", "more.toml", "--out", folder)
        for table in ("summary", "values", "outcomes", "genus", "counts"):
            old, new = (self.json("export", folder, "--table", table) for folder in ("old", "new"))
            self.assertTrue(old and old == new, table)


@unittest.skipIf(SANITIZED, "5e7 heaps are slow under sanitizers")
class AwaitingStretches(Case):
    def test_a_stored_stretch_is_joined(self):
        self.copy_fixture("format-2-stretches", "old")
        again = self.nimsweep("run", "old/config.toml", "--out", "old", "--stretches", "0/3")
        self.assertRegex(again.stderr, "^0 heaps passed")
        for folder in ("old", "new"):
            self.nimsweep("run", "old/config.toml", "--out", folder)
        for table in ("summary", "statistics", "histogram"):
            self.assertEqual(*(self.json("export", folder, "--table", table)
                               for folder in ("old", "new")))


del Promises, Finished, Interrupted  # Only the classes that name a fixture are run.

if __name__ == "__main__":
    unittest.main()
