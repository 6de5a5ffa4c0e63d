"""Sweeps and their results in the Python package, against the commands."""

import csv
import io
import re
import shutil
import sys
import unittest
import warnings

import tools
from support import ROOT, Case

if not tools.has_package():
    sys.exit(tools.SKIPPED)

import h5py
import nimsweep
import pandas

RULES = ["kayles", "0.07", "0.6", "4.7", "sub(2,5,6)", "laskers-nim"]


def as_in_csv(cell):
    if isinstance(cell, list):
        return " ".join(map(str, cell))
    return "" if pandas.isna(cell) else str(cell)


class Results(Case):
    def sweep(self, rules=RULES, **settings):
        config = self.config(rules, **{"misere": 50, "quotient": "2e8", **settings})
        return nimsweep.run(self.here / config, self.here / "out")

    def assert_table(self, frame, *words):
        rows = list(csv.reader(io.StringIO(self.nimsweep("export", *words, "--format",
                                                         "csv").stdout)))
        self.assertEqual(list(frame.columns), rows[0], words)
        self.assertEqual([list(map(as_in_csv, row)) for row in frame.itertuples(index=False)],
                         rows[1:], words)

    def test_every_table_is_that_of_export(self):
        results = self.sweep()
        listed = re.search(r"--table NAME +(.*?)\(default",
                           self.nimsweep("export", "--help").stdout, re.S)
        assert listed
        for table in set(re.findall(r"[\w-]+", listed[1])) - {"certificate"}:
            rule = "4.7" if table == "counter" else "0.07"
            self.assert_table(results.table(table, rule=rule), "out", "--table", table, "--rule",
                              rule)
        self.assert_table(results.table(status=None), "out")
        columns = "rule,normal_status,normal_period,normal_reached"
        self.assert_table(
            results.table(status="proved", sort="normal_period:desc", columns=columns,
                          where=["normal_period>11"], limit=2),
            "out", "--status", "proved", "--sort", "normal_period:desc", "--columns",
            columns, "--where", "normal_period>11", "--limit", 2)
        self.assertEqual(results.table().normal_period.dtype, "Int64")
        self.assertRaisesRegex(ValueError, "JSON", results.table, "certificate", rule="kayles")
        self.assertEqual(
            results.export("quotient", "latex", rule="kayles", caption="50% off", label="tab:k"),
            self.nimsweep("export", "out", "--table", "quotient", "--format", "latex", "--rule",
                          "kayles", "--caption", "50% off", "--label", "tab:k").stdout)
        self.assertRaisesRegex(ValueError, "--label", results.export, format="latex", label="a}")

    def test_only_a_proved_period_extends_a_sequence(self):
        results = self.sweep(["kayles", "0.07", "0.6"], misere=43)
        self.assertEqual(results.values("kayles", 10**12 + 2, start=10**12).tolist(), [1, 4, 7])
        self.assertEqual(results.values("0.6").tolist(), nimsweep.values("0.6", 2000).tolist())
        self.assertEqual(results.period("0.07", misere=True).status, "observed")
        self.assertEqual(results.misere("0.07").nonzero()[0][:4].tolist(), [2, 3, 7, 8])
        self.assertRaisesRegex(ValueError, "up to 43 are known", results.misere, "0.07", 44)
        self.assertRaisesRegex(ValueError, "up to 2000", results.values, "0.6", 10**15)
        self.assertRaisesRegex(ValueError, "no rule", results.values, "0.16")
        with self.assertWarnsRegex(nimsweep.Note, "2000"):
            self.assertEqual(len(results.table("values", rule="0.6", to=3000)), 2001)

    def test_positions_come_from_what_is_stored(self):
        results = self.sweep()
        for rule, heaps, misere in (("0.07", [21, 21], True), ("0.07", [44], True),
                                    ("0.07", [44], False), ("4.7", [10**30, 7], True),
                                    ("kayles", [10**30, 7], True), ("0.6", [2000, 11], False)):
            stored = results.solve(rule, heaps, misere=misere)
            fresh = nimsweep.solve(rule, heaps, misere=misere)
            self.assertEqual((stored.outcome, stored.winning_moves),
                             (fresh.outcome, fresh.winning_moves), (rule, heaps))
        results.solve("0.07", [44], misere=True)
        self.assertRaises(nimsweep.OutOfReach, results.solve, "0.07", [44, 44], misere=True)

    def test_packed_results_open_beside_h5py(self):
        self.nimsweep("run", self.config(["0.????"], 11, 4), "--out", "out")
        with h5py.File(self.here / "out/results.h5", "r") as file:
            results = nimsweep.Results(self.here / "out/results.h5")
            self.assertIn("packed", file)
            self.assertEqual(results.values("0.77").tolist(), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6])
        self.assertEqual(len(results.rules), 4096)

    def test_released_folders(self):
        for name in ("format-1", "format-1-solved", "format-2"):
            folder = self.copy_fixture(name, f"copy of {name}")
            results = nimsweep.Results(folder)
            self.assert_table(results.table(), folder)
            self.assertEqual(results.config, (folder / "config.toml").read_text())
            self.assertTrue(nimsweep.verify(folder), name)

    def test_a_stopped_sweep_goes_on(self):
        config = self.here / self.config(["0.06"], 10**9, 5)

        def stop(now):
            if re.search(r"normal at [1-9]", now.detail):
                raise KeyboardInterrupt

        self.assertRaises(KeyboardInterrupt, nimsweep.run, config, self.here / "out", progress=stop)
        saved = self.json("status", "out")[0]["reached"]
        self.assertGreater(saved, 0)
        with self.assertRaisesRegex(nimsweep.OutOfReach, "work saved"):
            nimsweep.run(config, self.here / "out", time_limit=0.3)
        self.assertGreaterEqual(self.json("status", "out")[0]["reached"], saved)

    def test_a_bad_config_has_the_command_s_message(self):
        config = self.here / self.config(["0.07"], more="max_hep = 3")
        with self.assertRaises(ValueError) as raised:
            nimsweep.run(config, self.here / "out")
        self.assertEqual(f"nimsweep: {raised.exception}\n",
                         self.nimsweep("run", config, status=2).stderr)

    def test_a_long_check_counts_its_stretches(self):
        def stop_when_told(now):
            if now.detail:
                raise RuntimeError(now.detail)

        config = self.config(["0.106"], 2**26, 5, "store_values = false")
        results = nimsweep.run(self.here / config, self.here / "out")
        self.assertRaisesRegex(RuntimeError, r"^\d+ of \d+ stretches$", nimsweep.verify,
                               results.path, all=True, progress=stop_when_told)

    def test_verify(self):
        self.sweep(["kayles", "0.07"])
        check = nimsweep.verify(self.here / "out", all=True, seed=1)
        printed = self.json("verify", "out", "--all", "--seed", 1)
        self.assertTrue(check)
        self.assertEqual(check.rules.confirmed.tolist(),
                         [row["confirmed"] for row in printed.pop("rules")])
        self.assertEqual(check.totals, printed)
        part = next((self.here / "out/parts").iterdir())
        part.write_bytes(part.read_bytes()[:-9])
        check = nimsweep.verify(self.here / "out")
        self.assertFalse(check)
        self.assertIn(part.name, check.faults[0])

    def test_plots(self):
        plot = self.sweep(["0.07"]).plot("0.07", "outcomes", width=14)
        self.nimsweep("plot", "out", "--plot", "outcomes", "--width", 14, "--out", "a.svg")
        self.assertEqual(plot._repr_svg_(), (self.here / "a.svg").read_text())
        plot.save(self.here / "b.pdf")
        self.assertTrue((self.here / "b.pdf").read_bytes().startswith(b"%PDF"))
        self.assertRaisesRegex(ValueError, r"\.pdf or \.svg", plot.save, self.here / "b.png")

    def test_the_notebook(self):
        if not tools.present("notebook", "python3-nbclient and python3-ipykernel",
                             modules=["nbclient", "ipykernel"]):
            self.skipTest("a module is missing")
        import nbclient
        import nbformat
        notebook = nbformat.read(shutil.copy(ROOT / "analysis/dawsonword.ipynb", self.here), 4)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            nbclient.execute(notebook, cwd=str(self.here))
        shown = [output.get("data", {}) for cell in notebook.cells
                 for output in cell.get("outputs", [])]
        self.assertTrue(any("image/svg+xml" in data for data in shown))
        self.assertTrue(any("leaves=(50, 177)" in data.get("text/plain", "") for data in shown))


if __name__ == "__main__":
    unittest.main()
