"""Hexadecimal and endless codes, and sets, through every command."""

import csv
import shutil
import unittest

from forgery import forge, put, set_cells
from support import FIXTURES, Case

# These fail condition B.
ONLY_OBSERVED = {"0.129", "0.209", "0.219", "0.338"}
LONG_SET = "sub(" + ",".join(str(n * n % 9973) for n in range(1, 1200)) + ")"


class Commands(Case):
    def values(self, rule, *words):
        return " ".join(str(row["value"]) for row in self.json("values", rule, *words))

    def test_spellings(self):
        for rules, expected in (
                (("S(2,5,6)", "{2,5,6}", "S({2,5,6})"), "0 0 1 1 0 2 1 3 0 2 1 0"),
                (("sub(2..4)",), "0 0 1 1 2 2 0 0 1 1 2 2"),
                (("4.[3]", "laskers-nim"), "0 1 2 4 3 5 6 8 7 9 10 12"),
                (("0.7(1)",), "0 1 2 1 2 1 2 1 2 1 2 1"),
                (("0.1B",), "0 1 1 0 0 2 2 3 3 4 4 5"),
                (("sub(squares)",), "0 1 0 1 2 0 1 0 1 2 0 1")):
            for rule in rules:
                self.assertEqual(self.values(rule, "--to", 11), expected, rule)
        for rule in ("sub(10..300)", f"sub{tuple(range(10, 301))}"):
            self.assertEqual(self.values(rule, "--from", 300, "--to", 300), "30")

    def test_outcomes_may_repeat_sooner_than_values(self):
        for more, expected in (((), (34, 18)), (("--outcomes",), (17, 12))):
            found = self.json("period", "sub(4,6,11,14)", *more)
            self.assertEqual((found["status"], found["period"], found["preperiod"]),
                             ("proved", *expected))
        self.assertIn("no P heap from 2 on", self.nimsweep("period", "0.6[1]", "--outcomes").stdout)

    def test_a_saltus_reaches_any_heap(self):
        for heap in (2**31 + 4, 2**32, 2**62, 10**30):
            self.assertEqual(self.values("laskers-nim", "--from", heap - 1, "--to", heap + 1),
                             f"{heap} {heap - 1} {heap + 1}")
        answer = self.json("solve", "nim", 10**30, 3, 77)
        self.assertEqual((answer["value"], answer["winning_count"]), (str(10**30 ^ 78), 1))
        self.assertEqual(answer["winning_moves"][0]["leaves"], [78])
        answer = self.json("solve", "0.8", 10**20, 10**19)
        self.assertEqual((answer["outcome"], answer["winning_count"]), ("N", None))
        self.assertEqual(len(answer["winning_moves"][0]["leaves"]), 3)

    def test_compare(self):
        self.nimsweep("compare", "laskers-nim", "--terms", "0,1,2,4,3,5,6,8")
        self.assertIn("first at heap 2", self.nimsweep("compare", "nim", "--terms", "0(1)",
                                                       status=1).stdout)
        self.nimsweep("compare", "nim", "--terms", "P(N)")

    def test_misere_nim(self):
        for heaps, outcome in (("1+1+1", "P"), ("1+1", "N"), ("100+200+172", "P")):
            self.assertEqual(self.json("solve", "nim", heaps, "--misere")["outcome"], outcome)

    def test_misere_nim_beyond_its_quotient(self):
        for heaps, moves in (((10000, 10000), []), ((10000, 9999, 31), []),
                             ((20000, 1, 1), [[1]]), ((20000, 1), [[]]), ((20000, 5), [[5]])):
            answer = self.json("solve", "nim", *heaps, "--misere")
            self.assertEqual([move["leaves"] for move in answer["winning_moves"]], moves, heaps)
            self.assertEqual(answer["outcome"], "N" if moves else "P")

    def test_outcomes_beyond_32_bits(self):
        rows = self.json("values", "nim", "--from", 2**32, "--to", 2**32, "--one", "N")
        self.assertEqual([row["outcome"] for row in rows], [1])

    def test_a_large_least_amount(self):
        rows = self.json("misere", "sub(500000..1000000)", "--from", 499999, "--to", 500000,
                         "--quotient-work", 0)
        self.assertEqual([row["outcome"] for row in rows], ["N", "P"])

    def test_numbered_amounts_are_refused_whatever_their_offset(self):
        (self.here / "b.txt").write_text("2 4\n3 9\n4 16\n")
        self.assertIn("b-file", self.nimsweep("period", "sub(@b.txt)", status=2).stderr)

    def test_a_method_that_does_not_apply_says_so(self):
        for words, lack in ((("counter", "0.8"), "moves that leave 3 heaps"),
                            (("play", "nim"), "endless codes"),
                            (("solve", "sub(primes)", "--row", "ooo"), "infinite sets"),
                            (("values", "0.7G", "--to", 9), "digits above F are not supported")):
            error = self.nimsweep(*words, status=2, input="").stderr
            self.assertIn(lack, error)
            self.assertEqual(error.count("\n"), 1)


class Sweeps(Case):
    def summary(self, folder, *words):
        return {row["rule"]: row for row in self.json("export", folder, *words)}

    def test_known_periods(self):
        """Those that octal-explorer quotes from Austin and Nowakowski, and more, found apart."""
        with open(FIXTURES / "wider-periods.csv") as file:
            known = list(csv.DictReader(file))
        codes = [row["code"] for row in known]
        (self.here / "sweep.toml").write_text(
            f"rules = {codes}\n[normal]\nmax_heap = 40000\nmax_work = 1e8\ncount_to = 0\n")
        self.nimsweep("run", "sweep.toml", "--out", "out")
        found = self.summary("out")
        for row in known:
            code = row.pop("code")
            status = ("observed-saltus" if code in ONLY_OBSERVED
                      else "proved" if row["saltus"] == "0" else "proved-saltus")
            ours = found.get(code) or found[self.json("period", code, "--to", 0)["rule"]]
            self.assertEqual(ours["normal_status"], status, code)
            self.assertEqual({name: str(ours["normal_" + name]) for name in row}, row, code)
        report = self.json("verify", "out", "--prefix", 700, "--samples", 0, "--search", 0)
        self.assertEqual(report["proofs_checked_in_full"], len(known) - len(ONLY_OBSERVED) - 1)

    def test_a_family_has_columns_for_its_amounts(self):
        self.nimsweep("run", self.config(["subsets(3, 1..15)"], 1000, 1000, "count_to = 0"),
                      "--out", "out")
        rows = self.json("export", "out", "--sort", "amount_3:desc,amount_1", "--where",
                         "normal_status=proved", "--where", "misere_status=proved")
        self.assertEqual(len(rows), 455)
        self.assertEqual([rows[0][f"amount_{i}"] for i in (1, 2, 3)], [1, 2, 15])

    def test_an_extended_sweep_equals_a_fresh_one(self):
        rules = ["0.3F", "0.9", "0.A", "nim", "4.7[24]", "0.6[1]", "sub(primes)", "allbut(2,3)"]
        self.nimsweep("run", self.config(rules, 60, 9), "--out", "out")
        for folder in ("out", "fresh"):
            self.nimsweep("run", self.config(rules, 300, 16), "--out", folder)
        self.assert_tables("out", self.tables("fresh"))
        self.nimsweep("compare", "out", "fresh")
        self.nimsweep("report", "out")
        report = self.json("verify", "out", "--all", "--search", 10)
        self.assertEqual((report["values_not_checked"], report["outcomes_not_checked"],
                          report["proofs_not_checked"]), (0, 0, 0))
        far = self.json("export", "out", "--table", "values", "--rule", "0.3F", "--from", 6000,
                        "--to", 6000)
        self.assertEqual(far, [{"heap": 6000, "value": 3000}])
        self.assertEqual(self.json("solve", "0.3F", 6 * 10**20, "--results", "out")["value"],
                         str(3 * 10**20))
        self.assertEqual(set(self.summary("out", "--status", "proved")), {"0.A"})

    def test_values_go_on_rising_beyond_the_proof(self):
        self.nimsweep("run", self.config(["nim"]), "--out", "out")
        done = self.nimsweep("export", "out", "--table", "records", "--to", 100, status=3)
        self.assertIn("ends at heap", done.stderr)
        self.nimsweep("plot", "out", "--rule", "nim", "--to", 200, "--out", "nim.svg")
        self.assertNotIn('cy="-', (self.here / "nim.svg").read_text())

    def test_verify_finds_a_false_saltus(self):
        self.nimsweep("run", self.config(["0.3F", "0.209"], 300, 5), "--out", "out")
        proved = {"normal_status": b"proved-saltus", "normal_stopped_by": b"proof"}
        for change, fault in (
                (set_cells("0.209", **proved), "fails condition B"),
                (set_cells("0.3F", normal_saltus=4), "rise by 3 in a period"),
                (set_cells("0.3F", normal_status=b"proved"), "does not fit its saltus"),
                (set_cells("0.3F", normal_status=b"proved", normal_saltus=0), "period 6 fails"),
                (put("0.3F/normal/values", 50, 0), "heap 50 has the value 0")):
            shutil.copyfile(self.here / "out/results.h5", self.here / "copy.h5")
            forge(self.here / "copy.h5", change)
            self.assertIn(fault, self.nimsweep("verify", "copy.h5", "--search", 3, status=1).stderr)

    def test_a_long_set_from_a_file_has_a_label_and_needs_the_file_no_more(self):
        (self.here / "sets").mkdir()
        (self.here / "sets/set.txt").write_text(LONG_SET[4:-1].replace(",", "\n"))
        self.config(["sub(@set.txt)"], 200, 200, name="sets/sweep.toml")
        self.nimsweep("run", "sets/sweep.toml", "--out", "out")
        shutil.rmtree(self.here / "sets")
        self.nimsweep("verify", "out", "--search", 5)
        label = self.nimsweep("export", "out", "--columns", "rule").stdout.split()[1]
        self.assertRegex(label, r"^sub\(1,[0-9,]{,40}\.\.\.#[0-9a-f]{8}$")
        self.assertEqual(self.json("export", "out", "--table", "values", "--rule", label),
                         self.json("values", LONG_SET, "--to", 200))
        self.assertEqual(list(self.summary("out")),
                         [self.json("period", LONG_SET, "--to", 0)["rule"]])


if __name__ == "__main__":
    unittest.main()
