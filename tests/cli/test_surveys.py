"""Stages, twins and combining, and what a sweep assumes of the machine around it."""

import os
import shutil
import subprocess
import unittest

from forgery import forge, put, set_cells
from support import FIXTURES, PROGRAM, UNSHARE, Case

# Without a cluster of its own, scontrol would search the network for one.
NO_SLURM = {**os.environ, "PATH": "/nonexistent"}
STAGE = """
[[stage]]
where = ["normal_status!=proved", "rare_heaps<=10"]
distinct = true
normal.max_heap = 20000
"""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class Stages(Case):
    def test_status_and_dry_run_follow_the_stages(self):
        config = self.config(["0.356", "0.3561", "0.6"], 600, 9, STAGE)
        run = ("run", config, "--out", "out")
        self.assertIn("stage 1 chooses its rules once", self.nimsweep(*run, "--dry-run").stderr)
        self.assertIn("cannot start", self.nimsweep(*run, "--stage", 1, status=1).stderr)
        self.nimsweep(*run, "--stage", 0)
        self.assertIn("stage 1 takes 1 rule, and skips 1 twin: 0 of 1 computations finished",
                      self.nimsweep("status", "out").stdout)
        self.assertIn("would take 1,", self.nimsweep(*run, "--dry-run").stderr)
        self.assertIn("skipped for its twin 0.356", self.nimsweep(*run).stdout)
        self.assertIn("none left", self.nimsweep(*run, "--dry-run").stderr)
        self.nimsweep("verify", "out")
        before = contents(self.here / "out")
        self.nimsweep(*run)
        self.assertTrue(contents(self.here / "out") == before)

    def test_a_skipped_twin_is_not_taken_on_its_old_figures(self):
        stage = '[[stage]]\ndistinct = true\nwhere = ["rare_heaps<=100"]\nnormal.max_heap = {}\n'
        (self.here / "twins.toml").write_text(
            'rules = ["0.3566", "0.3567"]\n[normal]\nmax_heap = 300\n'
            + stage.format(5000) + stage.format(9000))
        self.nimsweep("run", "twins.toml", "--out", "out")
        self.assertEqual([(row["normal_reached"], row["normal_skipped_for"])
                          for row in self.json("export", "out")], [(5000, None), (300, "0.3566")])

    def test_a_slip_in_a_test_is_refused(self):
        for test in ("normal_stopped_by=work", "flip=none", "misere_kind=tamed"):
            stage = f'[[stage]]\nwhere = ["{test}"]\nnormal.max_work = 9'
            config = self.config(["0.6"], more=stage)
            self.assertIn("is never", self.nimsweep("run", config, status=2).stderr)

    def test_short_runs_make_progress(self):
        config = self.config(["0.1??"], 3000, 12, quotient="2e6")
        for shard in ("0/1", "0/2"):
            for _ in range(200):
                subprocess.run([PROGRAM, "run", config, "--out", shard[-1], "--shard", shard,
                                "--time-limit", "0.1s"], cwd=self.here, capture_output=True)
                if list(self.here.glob(f"{shard[-1]}/parts/*.part")):
                    break
            else:
                self.fail(f"shard {shard} never saved anything")


class Tables(Case):
    def setUp(self):
        super().setUp()
        rules = ["kayles", "0.165", "sub(1,10,11)", "sub(1,3,4)", "sub(1,2,3)", "0.07", "0.4"]
        self.nimsweep("run", self.config(rules, 14000, 30), "--out", "out")

    def column(self, name, *options, **more):
        return [row[name] for row in self.json("export", "out", *options, **more)]

    def test_figures(self):
        # Winning Ways, chapter 4, lists the exceptions of Kayles and of Dawson's Kayles.
        kayles = ("--rule", "kayles")
        self.assertEqual(self.column("normal_exceptions", *kayles), [14])
        self.assertEqual(self.column("heap", *kayles, "--table", "rare-heaps", "--to", "1e18"),
                         [0, 3, 6, 11, 18, 22, 28, 34, 39, 70])
        for row in self.json("export", "out"):
            heaps = self.column("heap", "--table", "p-heaps", "--misere", "--rule", row["rule"])
            self.assertEqual((row["misere_p_heaps"], row["misere_last_p_heap"]),
                             (len(heaps), heaps[-1]))

    def test_a_histogram_of_any_range(self):
        histogram = ("count", "--table", "histogram", "--rule")
        # Fourteen times 0 1 0 1 2 3 2, and then 0 1 0.
        self.assertEqual(self.column(*histogram, "sub(1,3,4)", "--to", 100), [30, 29, 28, 14])
        self.assertEqual(sum(map(int, self.column(*histogram, "kayles", "--to", "1e18"))),
                         10**18 + 1)
        for first, last in ((0, 5), (60, 200), (75, 80), (1000, 1047)):
            heaps = ("--from", first, "--to", last)
            values = [row["value"] for row in self.json("values", "kayles", *heaps)]
            self.assertEqual(self.column(*histogram, "kayles", *heaps),
                             [values.count(value) for value in range(max(values) + 1)])

    def test_rare_heaps_of_a_far_range(self):
        self.nimsweep("run", self.config(["0.07"]), "--out", "far")
        near, far = (self.json("export", "far", "--table", "rare-heaps", "--rule", "0.07",
                               "--from", first, "--to", first + 67) for first in (68, 68 * 10**12))
        self.assertTrue(near)
        self.assertEqual(*([(int(row["heap"]) % 68, row["value"]) for row in rows]
                           for rows in (near, far)))

    def test_quotients_are_sorted_and_tested_before_the_limit(self):
        config = self.config(["0.75", "0.77", "0.34"], quotient=10**9)
        self.nimsweep("run", config, "--out", "solved")
        words = ("export", "solved", "--table", "quotient", "--limit", 1)
        self.assertEqual(self.json(*words, "--sort", "order:desc")[0]["rule"], "0.77")
        done = self.nimsweep(*words, "--where", "order=40", "--format", "latex")
        self.assertIn("0.77", done.stdout)

    def test_a_condition_sees_outcomes_as_they_are_printed(self):
        self.nimsweep("run", self.config(["0.77"]), "--out", "kayles")
        rows = self.json("export", "kayles", "--table", "outcomes", "--rule", "0.77", "--one", "P",
                         "--where", "outcome=1", "--to", 5)
        self.assertEqual([row["heap"] for row in rows], [1, 4])

    def test_order_limit_and_distinct(self):
        self.assertEqual(self.column("rule", "--sort", "rule", "--distinct"),
                         ["0.07", "0.165", "0.77", "sub(1,2,3)", "sub(1,3,4)", "sub(1,10,11)"])
        self.assertEqual(self.column("rule", "--sort", "normal_period:desc", "--limit", 1),
                         ["0.165"])
        for table in ("values", "records", "p-heaps"):
            whole = self.json("export", "out", "--table", table)
            self.assertEqual(self.json("export", "out", "--table", table, "--limit", 9), whole[:9])
        self.nimsweep("export", "out", "--table", "layout", "--limit", 1, status=2)

    def test_verify_catches_forged_figures(self):
        for number, (code, column, cell) in enumerate((
                ("0.77", "normal_exceptions", 13), ("0.77", "misere_p_heaps", 1),
                ("0.4", "same_as", "0.77"), ("0.07", "normal_stage", 1))):
            cells: dict = {column: cell}
            copy = shutil.copy(self.here / "out/results.h5", self.here / f"{number}.h5")
            forge(copy, set_cells(code, **cells))
            self.assertIn(code, self.nimsweep("verify", copy, "--rule", code, status=1).stderr)


class Combining(Case):
    def test_a_difference_is_an_error_and_the_inputs_stay(self):
        for folder, last in (("a", 300), ("b", 200)):
            self.nimsweep("run", self.config(["0.6", f"sub({last})"], last, 9), "--out", folder)
        self.nimsweep("merge", "a", "b", "--out", "both")
        self.nimsweep("verify", "both")
        forge(self.here / "b/results.h5", put("0.6/normal/values", 150, 99))
        before = contents(self.here)
        self.assertRegex(self.nimsweep("merge", "a", "b", "--out", "new", status=1).stderr,
                         "b: it differs.*'0.6' in normal play, heap 150: 99 against")
        self.assertTrue(contents(self.here) == before)
        self.assertIn("--out", self.nimsweep("merge", "a", "b", status=2).stderr)

    def test_folders_of_the_first_release(self):
        self.nimsweep("merge", FIXTURES / "format-1", FIXTURES / "format-1-solved", "--out", "new")
        self.nimsweep("verify", "new")
        self.assertTrue(self.json("export", FIXTURES / "format-1", "--distinct"))

    def test_copied_parts_are_not_passed_over_in_silence(self):
        for folder, rule in (("a", "0.6"), ("b", "0.77")):
            self.nimsweep("run", self.config([rule], 99, 9), "--out", folder)
        shutil.copytree(self.here / "b/parts", self.here / "a/parts", dirs_exist_ok=True)
        self.assertIn("leaves out 2 computations", self.nimsweep("merge", "a").stderr)


class Surroundings(Case):
    def test_a_shard_in_a_namespace_of_its_own_leaves_the_drafts_of_others(self):
        if subprocess.run([*UNSHARE, "true"], capture_output=True).returncode != 0:
            self.skipTest("process namespaces need privileges")
        config = self.config(["0.06", "0.3"], "1e9", 5)
        first = self.start("run", config, "--out", "out", "--threads", 2)
        self.wait_until(lambda: list(self.here.glob("out/parts/.draft*")))
        subprocess.run([*UNSHARE, PROGRAM, "run", config, "--out", "out", "--time-limit", "0.1s"],
                       cwd=self.here, capture_output=True)
        first.terminate()
        self.assertEqual(first.wait(60), 75)

    def test_an_empty_value_takes_no_other_word(self):
        config = self.config(["0.3"])
        self.assertIn("--out: it is empty",
                      self.nimsweep("submit", config, "--out=", "--dry-run", status=2).stderr)
        self.nimsweep("run", "--dry-run", "--", config)

    def test_the_config_overrules_the_environment(self):
        config = self.config(["0.3"], more='[slurm]\naccount = "mine"')
        script = self.nimsweep("submit", config, "--dry-run",
                               env={**NO_SLURM, "SBATCH_ACCOUNT": "other"}).stdout
        self.assertRegex(script, "# SBATCH_ACCOUNT=other .*\nsbatch .* --account=mine ")

    def test_a_task_that_twice_gets_nothing_done_is_not_requeued_again(self):
        """The script runs without Slurm, and the warning comes when the setup has used the time."""
        config = self.config(["0.3"], more="""[slurm]
            time = "2m"
            setup = ['echo "$# arguments"', 'scontrol() { echo "$@"; }', 'SECONDS=$SPENT',
                     'kill -USR1 $$']""")
        printed = self.nimsweep("submit", config, "--out", "out", "--dry-run", env=NO_SLURM).stdout
        (self.here / "out/slurm").mkdir(parents=True)
        (self.here / "out/parts").mkdir()
        shutil.copy(self.here / config, self.here / "out/config.toml")
        (self.here / "task.sh").write_text(printed.split("<==\n")[1].split("==>")[0])

        def task(spent):
            done = subprocess.run(["bash", self.here / "task.sh", "0"], capture_output=True,
                                  text=True, env={**os.environ, "SLURM_ARRAY_JOB_ID": "7",
                                                  "SLURM_ARRAY_TASK_ID": "0", "SPENT": spent})
            return done.returncode, done.stdout

        self.assertEqual(task("110"), (75, "0 arguments\nrequeue 7_0\n"))
        self.assertEqual(task("110"), (1, "0 arguments\n"))
        self.assertEqual(task("70"), (0, "0 arguments\n"))


if __name__ == "__main__":
    unittest.main()
