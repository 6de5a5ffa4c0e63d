"""Misère games solved with a counter: the command, positions, sweeps and certificates."""

import json
import shutil
import unittest

from forgery import forge, put
from support import Case


class OneRule(Case):
    def test_the_statement_in_each_format(self):
        text = self.nimsweep("counter", "4.7").stdout
        self.assertIn("For h >= 6, heap h + 2 has the row of heap h, but weighs 2 more.", text)
        self.assertRegex(text, r"\n +7 +1 +4 +g = 0 and d <= 3, or g = 3 and d >= 4\n")
        self.assertIn(r"7 & 1 & 4 & $g = 0$ and $d \le 3$, or $g = 3$ and $d \ge 4$ \\",
                      self.nimsweep("counter", "4.7", "--format", "latex").stdout)
        fields = self.json("counter", "0.26")
        self.assertEqual([row["weight"] for row in fields.pop("heaps")],
                         [0, 0, 0, 1, 1] + [(heap - 5) // 2 for heap in range(5, 15)])
        self.assertEqual(fields, {"rule": "0.26", "status": "proved", "order": 4, "preperiod": 11,
                                  "period": 4, "gain": 2, "threshold": 4})

    def test_other_games_are_told_apart(self):
        self.assertIn("needs no counter", self.nimsweep("counter", "kayles").stderr)
        for rule in ("0.07", "4.7"):
            done = self.nimsweep("counter", rule, "--quotient-work", "2e6", "--format", "json",
                                 "--certificate", "c.json")
            self.assertEqual(json.loads(done.stdout)["status"], "none")
            self.assertIn("no solution was proved", done.stderr)
            self.assertEqual(list(self.here.iterdir()), [])
        self.assertIn("unequal", self.nimsweep("counter", "grundy", status=2).stderr)
        self.assertIn("splits", self.nimsweep("counter", "0.33", status=2).stderr)

    def test_a_certificate_that_is_not_written_is_told_of(self):
        done = self.nimsweep("counter", "kayles", "--certificate", "kayles.json")
        self.assertIn("no certificate was written", done.stderr)

    def test_the_quotient_stays_partial_and_points_to_the_solution(self):
        done = self.nimsweep("quotient", "4.7", "--to", 14, "--format", "json")
        self.assertEqual(json.loads(done.stdout)["status"], "partial")
        self.assertIn("nimsweep counter 4.7", done.stderr)

    def test_heaps_of_any_size(self):
        self.assertEqual(self.json("period", "4.7", "--misere")["status"], "proved")
        rows = self.json("misere", "0.26", "--from", 10**30 + 2, "--to", 10**30 + 3)
        self.assertEqual([row["outcome"] for row in rows], ["N", "P"])
        answer = self.json("solve", "4.7", 10**30, 10**30 + 2, "--misere")
        self.assertEqual((answer["outcome"], answer["method"]), ("P", "counter"))
        answer = self.json("solve", "4.7", 10**30 + 1, "--misere", "--explain")
        for move in answer["winning_moves"][::33]:
            after = self.json("solve", "4.7", *move["leaves"], "--misere", "--explain")
            self.assertEqual((after["outcome"], after["working"]), ("P", move["leaves_working"]))

    def test_a_family_has_a_proved_period_once_its_heap_leads(self):
        family = ("4.7", "--plus", "30+4+1")
        found = self.json("period", *family, "--misere")
        self.assertEqual((found["status"], found["period"]), ("proved", 2))
        outcomes = [row["outcome"] for row in self.json("misere", *family, "--to", 60)]
        self.assertEqual(outcomes, [row["outcome"] for row in self.json(
            "misere", *family, "--to", 60, "--quotient-work", 0)])
        start = found["preperiod"]
        self.assertEqual(outcomes[start:-2], outcomes[start + 2:])
        self.assertNotEqual(outcomes[start - 1], outcomes[start + 1])

    def test_a_changed_certificate_is_rejected(self):
        self.nimsweep("counter", "4.7", "--certificate", "c.json")
        self.assertEqual(self.json("verify", "c.json")["status"], "proved")
        text = (self.here / "c.json").read_text()
        for old, new, status in (('"threshold": 4', '"threshold": 3', 1), ('"4.7"', '"4.72"', 1),
                                 ("2,3,4]", "2,3,6]", 1), ("[3,2,1,0]", "[3,2,1,1]", 1),
                                 ("PNNN", "PNNP", 1), ('"gain"', '"gains"', 2),
                                 ('"4.7"', '"grundy"', 2)):
            self.assertIn(old, text)
            (self.here / "bad.json").write_text(text.replace(old, new))
            self.nimsweep("verify", "bad.json", status=status)


class Sweep(Case):
    def sweep(self, work):
        config = self.config(["4.7", "0.26"], normal=100, misere=30, quotient=work)
        return self.json("run", config, "--out", "out")

    def test_more_work_proves_them_and_the_proofs_are_stored(self):
        self.assertEqual({row["misere_method"] for row in self.sweep(2 * 10**6)}, {"layers"})
        counts = self.json("export", "out", "--table", "counts", "--rule", "4.7")
        for row in self.sweep(10**8):
            self.assertEqual((row["misere_status"], row["misere_method"], row["quotient_status"]),
                             ("proved", "counter", "partial"))
        self.assertEqual(self.json("export", "out", "--table", "counts", "--rule", "4.7")[:31],
                         counts[:31])
        report = self.json("verify", "out")
        self.assertEqual((report["counters_checked"], report["proofs_checked_in_full"]), (2, 4))

        stored = self.nimsweep("export", "out", "--table", "counter", "--rule", "0.26")
        self.assertEqual(stored.stdout, self.nimsweep("counter", "0.26").stdout)
        (self.here / "c.json").write_text(
            self.nimsweep("export", "out", "--table", "certificate", "--rule", "0.26").stdout)
        report = self.json("verify", "c.json")
        self.assertEqual((report["status"], report["counter"]), ("partial", "proved"))
        shutil.rmtree(self.here / "out/parts")
        answer = self.json("solve", "0.26", "1e30", "1e30", "--misere", "--results", "out")
        self.assertEqual((answer["outcome"], answer["method"]), ("P", "counter"))

    def test_verify_finds_a_wrong_stored_solution(self):
        self.sweep(10**8)
        path = self.here / "out/results.h5"
        right = path.read_bytes()
        for change in (put("4.7/misere/counter_weights", 7, 6),
                       put("4.7/misere/counter_numbers", 3, 5),
                       put("4.7/misere/counter_balanced", 0, ord("N"))):
            path.write_bytes(right)
            forge(path, change)
            self.assertIn("counter is rejected", self.nimsweep("verify", "out", status=1).stderr)

    def test_verify_checks_a_wild_game_that_goes_on_tamely(self):
        config = self.config(["0.776", "0.414"], normal=100, misere=2000, quotient=10**6)
        for row in self.json("run", config, "--out", "out"):
            self.assertLess(row["quotient_reached"], 2000)
        self.assertEqual(self.json("verify", "out", "--all")["outcomes_checked"], 2 * 2001)
        forge(self.here / "out/results.h5", put("0.776/misere/outcomes", 2000, 1))
        self.assertIn("heap 2000 is not the one that normal play gives",
                      self.nimsweep("verify", "out", "--all", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
