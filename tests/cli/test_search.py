"""Looking ahead: what it prints and stores, and how `verify` checks values that are not stored."""

import shutil
import subprocess
import unittest

from forgery import forge, put, set_cells
from support import SANITIZED, Case


class Search(Case):
    def sweep(self, rules, settings, out="out"):
        (self.here / "search.toml").write_text(f"rules = {rules}\n[normal]\n{settings}\n")
        self.nimsweep("run", "search.toml", "--out", out)
        return {row["rule"]: row for row in self.json("export", out)}

    def verdict(self, *words):
        return self.json("verify", "out", *words)["rules"][0]

    def test_a_search_without_a_cycle_claims_no_more_values(self):
        self.assertEqual(self.json("period", "0.106", "--to", 5000, "--search-to", "1e6"), {
            "rule": "0.106", "status": "none", "preperiod": None, "period": None, "repeats": None,
            "reached": 5000, "searched": 1000000, "condition": "no heap after 5000 is rare"})
        dense = self.json("period", "0.06", "--search-to", 5000)
        self.assertEqual((dense["reached"], dense["searched"], dense["condition"]),
                         (5000, 5000, None))

    def test_bad_requests_are_refused(self):
        for words in (("--to", 99), ("--misere",)):
            done = self.nimsweep("period", "0.106", "--search-to", 50, *words, status=2)
            self.assertIn("--search-to", done.stderr)
        (self.here / "bad.toml").write_text("rules = [0.6]\n[normal]\nmax_heap = 9\nsearch_to = 8")
        self.assertIn("bad.toml:4", self.nimsweep("run", "bad.toml", status=2).stderr)

    def test_a_sweep_goes_on_searching_where_it_stopped(self):
        rules = ["0.16", "0.07", "0.106"]
        rows = self.sweep(rules, "max_heap = 40000\nsearch_to = 1e5")
        self.assertEqual([(row["normal_reached"], row["normal_searched"]) for row in rows.values()],
                         [(40000, 100000), (175, 175), (40000, 100000)])
        rows = self.sweep(rules, "max_heap = 40000\nsearch_to = 1e6")
        self.assertEqual([rows["0.16"]["normal_" + name] for name in ("period", "stopped_by")],
                         [149459, "proof"])
        self.assertEqual(rows, self.sweep(rules, "max_heap = 40000\nsearch_to = 1e6", "fresh"))
        self.assertEqual(self.verdict("--all")["proof"], "confirmed")

    def test_a_search_that_cannot_start_says_so(self):
        done = self.nimsweep("period", "0.354", "--to", 1000, "--search-to", "1e6")
        self.assertIn("nothing was searched beyond heap 1000", done.stderr)

    def test_a_cycle_that_awaits_confirming_is_not_denied(self):
        settings = "max_heap = 10000\nsearch_to = 1e6\nstore_values = false\nmax_work = 8e7"
        row = self.sweep(["0.56"], settings)["0.56"]
        self.assertEqual((row["normal_status"], row["normal_stopped_by"]), ("none", "max_work"))
        self.nimsweep("report", "out", "--out", "report.html")
        self.assertIn("may have ended at a cycle", (self.here / "report.html").read_text())

    def test_only_a_proved_rule_is_stopped_by_a_proof(self):
        rows = self.sweep(["0.4", "0.07"], "max_heap = 175\nsearch_to = 175").values()
        self.assertEqual([(row["normal_status"], row["normal_stopped_by"]) for row in rows],
                         [("observed", "max_heap"), ("proved", "proof")])

    def test_a_folder_of_the_first_release_is_searched_by_a_run(self):
        config = self.copy_fixture("format-1", "old") / "config.toml"
        text = config.read_text().replace("[normal]", "[normal]\nsearch_to = 1e6")
        (self.here / "more.toml").write_text(text)
        done = self.nimsweep("run", "more.toml", "--out", "old")
        self.assertNotRegex(done.stderr, r"\b0 computations finished")

    def test_a_merge_leaves_an_unfinished_search_to_a_run(self):
        (self.here / "far.toml").write_text(
            'rules = ["0.106"]\n[normal]\nmax_heap = 1e5\n[[stage]]\nnormal.search_to = 1e15')
        self.nimsweep("run", "far.toml", "--out", "far", "--stage", 0)
        done = self.nimsweep("merge", "far", "--out", "new", status=1)
        self.assertIn("not finished", done.stderr)

    def test_status_follows_a_search(self):
        (self.here / "far.toml").write_text(
            'rules = ["0.1156"]\n[normal]\nmax_heap = 1e5\nsearch_to = 1e15')
        self.start("run", "far.toml", "--out", "far", stderr=subprocess.DEVNULL)
        self.wait_until(lambda: any("searched to" in (row["detail"] or "")
                                    for row in self.running("far")))

    def test_a_merge_names_a_search_that_it_leaves_out(self):
        self.sweep(["0.106"], "max_heap = 1e5\nsearch_to = 1e6", "searched")
        self.sweep(["0.106"], "max_heap = 2e5", "confirmed")
        done = self.nimsweep("merge", "searched", "confirmed", "--out", "both")
        self.assertIn("searched: keep it", done.stderr)

    @unittest.skipIf(SANITIZED, "2^25 heaps are slow under sanitizers")
    def test_a_rare_heap_beyond_a_lowered_limit_waits(self):
        self.sweep(["0.5242"], "max_heap = 5e5\nsearch_to = 3e7\nstore_values = false")
        config = self.here / "search.toml"
        config.write_text(config.read_text().replace("5e5", "2e7"))
        self.nimsweep("run", config, "--out", "out", "--stretches", "0/1")
        row = self.sweep(["0.5242"], "max_heap = 5e5\nsearch_to = 4e7\nstore_values = false")
        self.assertEqual(row["0.5242"]["normal_stopped_by"], "max_heap")

    def test_verify_checks_the_last_zero_of_unstored_values(self):
        self.sweep(["0.007"], "max_heap = 66000\nstore_values = false")
        self.assert_found(set_cells("0.007", "statistics", last_zero=12345), "last_zero")

    def test_dropped_values_are_not_computed_again_to_count_exceptions(self):
        settings = "max_heap = 1e5\nsearch_to = 2e7\nstore_values = false"
        rows = self.sweep(["0.354", "0.16"], settings).values()
        self.assertEqual([(row["normal_period"], row["normal_exceptions"]) for row in rows],
                         [(1180, None), (149459, 3634)])

    def test_tasks_share_the_stretches_and_damage_costs_only_time(self):
        settings = "max_heap = 5e7\nsearch_to = 6e7\nstore_values = false"
        local = self.sweep(["0.106"], settings, "one")

        def run(*words):
            return self.nimsweep("run", "search.toml", "--out", "out", *words).stderr

        self.assertIn("1 computations wait", run("--leave-stretches"))
        self.assertRegex(run("--stretches", "2/3") + run("--stretches", "0/3"),
                         r"^(\d{8} heaps passed.*\n){2}$")
        self.assertRegex(run("--stretches", "2/3"), "^0 heaps passed")
        damaged = next(self.here.glob("out/stretches/shard-0-*"))
        damaged.write_bytes(damaged.read_bytes().replace(b"heaps", b"heapz"))
        self.assertRegex(run("--stretches", "0/3"), r"^\d{8} heaps passed")
        run()
        self.assertEqual(self.json("export", "out"), list(local.values()))
        self.assertEqual(*(self.json("export", folder, "--table", "statistics")
                           for folder in ("out", "one")))
        self.assertEqual(list(self.here.glob("out/stretches/*")), [])

    def test_verify_checks_unstored_values_from_snapshots(self):
        # This is a twin, numbered one higher than its standard form.
        self.sweep(["4.045"], "max_heap = 4300000\nstore_values = false")
        some = self.verdict("--samples", 1)
        self.assertIn("1 of the 2 stretches", some["confirmed"])
        self.assertIn("which are not stored", some["not_confirmed"])
        self.assertEqual(self.verdict("--all")["confirmed_to"], 4300000)
        self.assert_found(put("4.045/normal/snapshots", 99, 127), "4194305")

    def test_verify_finds_forged_short_proofs(self):
        self.sweep(["0.56"], "max_heap = 20000\nsearch_to = 1e6\nstore_values = false")
        self.assertEqual(self.verdict("--all")["proof"], "confirmed")
        for change, fault in (
                (put("0.56/normal/replay", 3, 1000), "depth of 1000"),
                (put("0.56/normal/replay", 3, 9000), "the proof needs"),
                (put("0.56/normal/replay", 1, 1), "flip"),
                (put("0.56/normal/values", 60000, 3), "heap 60000"),
                (put("0.56/normal/histogram", 1, 7), "histogram"),
                (set_cells("0.56", normal_preperiod=326639), "fails between"),
                (set_cells("0.56", normal_preperiod=326641), "not the least"),
                (set_cells("0.56", normal_period=288, normal_repeats=6), "144 is one too")):
            self.assert_found(change, fault)

    def assert_found(self, change, fault):
        shutil.copy(self.here / "out/results.h5", self.here / "forged.h5")
        forge(self.here / "forged.h5", change)
        # A random sample could first meet a later heap that the forged value has made wrong too.
        done = self.nimsweep("verify", "forged.h5", "--all", "--samples", 0, status=1)
        self.assertIn(fault, done.stderr)


if __name__ == "__main__":
    unittest.main()
