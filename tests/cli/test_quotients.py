"""Misère games solved outright: quotients, certificates, genus and counts."""

import json
import shutil
import unittest

import h5py

from forgery import forge, put
from support import Case


class OneRule(Case):
    def test_kayles(self):
        fields = self.json("quotient", "kayles")
        self.assertEqual(list(fields.items())[:9], [
            ("rule", "0.77"), ("status", "proved"), ("order", 40), ("p_count", 9),
            ("preperiod", 71), ("period", 12), ("reached", 167), ("method", "quotient"),
            ("kind", "wild")])
        self.assertEqual(fields["growth_heaps"], [0, 1, 2, 5, 9, 12, 25, 27])
        self.assertEqual(len(fields["p_portion"].split()), 9)
        self.assertEqual(len(fields["heap_map"].split()), 71 + 12)
        self.assertIn("a^2=1 b^3=b", fields["relations"])
        self.assertIn("for ever: heaps 71 to 82", self.nimsweep("quotient", "kayles").stdout)

    def test_a_growing_quotient_stops_at_its_budget(self):
        done = self.nimsweep("quotient", "4.7", "--max-work", "1e6", "--format", "json")
        fields = json.loads(done.stdout)
        self.assertEqual((fields["status"], fields["period"]), ("partial", None))
        self.assertIn(f"stopped after heap {fields['reached']}, at the limit on work", done.stderr)
        self.nimsweep("quotient", "4.7", "--max-work", "1e6", "--to", 99, status=3)
        self.assertEqual(self.json("quotient", "0.07", "--to", 14)["order"], 24)

    def test_a_solved_game_reaches_any_heap(self):
        self.assertEqual(self.json("misere", "0.77", "--from", "1e30", "--to", "1e30"),
                         [{"heap": str(10**30), "outcome": "N"}])
        self.assertEqual(self.json("values", "0.77", "--from", "10^100", "--to", "10^100"),
                         [{"heap": str(10**100), "value": 1}])
        listed = self.nimsweep("misere", "0.7", "--from", 10**30, "--to", 10**30 + 2,
                               "--format", "bfile")
        self.assertEqual(listed.stdout, f"{10**30 // 2 + 1} {10**30 + 1}\n")
        self.nimsweep("values", "0.6", "--from", "1e30", "--to", "1e30", "--time-limit", "0.1s",
                      status=3)

    def test_an_unsolved_game_whose_quotient_reaches_far(self):
        for rule in ("0.776", "0.56"):
            rows = self.json("misere", rule, "--from", 300, "--to", 301, "--quotient-work", "2e7")
            self.assertEqual([row["heap"] for row in rows], [300, 301])

    def test_tameness_proves_a_period(self):
        self.assertEqual(self.json("period", "0.56", "--misere")["status"], "proved")

    def test_genus(self):
        self.assertEqual(self.json("misere", "0.07", "--from", 12, "--to", 12, "--genus"),
                         [{"heap": 12, "outcome": "P", "genus": "2^0520"}])
        self.nimsweep("misere", "0.07", "--to", 1001, "--genus", status=2)
        self.nimsweep("misere", "0.6", "--to", 999, "--genus", "--time-limit", "0.1s", status=3)

    def test_a_certificate_is_accepted_until_it_is_changed(self):
        self.nimsweep("quotient", "kayles", "--certificate", "c.json")
        self.assertEqual(self.json("verify", "c.json")["result"], "accepted")
        claim = json.loads((self.here / "c.json").read_text())
        claim["heap_map"][30] = 2
        (self.here / "c.json").write_text(json.dumps(claim))
        self.assertIn("c.json: ", self.nimsweep("verify", "c.json", status=1).stderr)
        self.assertEqual(self.json("verify", "c.json", status=1)["faults"], 1)
        (self.here / "c.json").write_text("{")
        self.assertIn("line 1", self.nimsweep("verify", "c.json", status=2).stderr)
        self.nimsweep("quotient", "kayles", "--certificate", ".", status=2)

    def test_a_certificate_is_written_through_a_link(self):
        (self.here / "real.json").write_text("old")
        (self.here / "link.json").symlink_to("real.json")
        self.nimsweep("quotient", "0.75", "--certificate", "link.json")
        self.assertEqual(self.json("verify", "real.json")["result"], "accepted")


class Sweeps(Case):
    def sweep(self, more=""):
        (self.here / "s.toml").write_text(
            'rules = ["0.44", "0.77", "0.52", "0.26", "0.123"]\n'
            f"[normal]\nmax_heap = 9\n[misere]\nmax_heap = 40\n{more}")
        return {row["rule"]: row for row in self.json("run", "s.toml", "--out", "out")}

    def test_the_summary_says_which_method_answered(self):
        rows = self.sweep("quotient_work = 0")
        self.assertEqual({row["misere_method"] for row in rows.values()}, {"layers", "linear"})
        self.assertEqual({row["quotient_status"] for row in rows.values()}, {None})
        self.assertEqual(
            [(row["misere_status"], row["misere_method"], row["misere_kind"],
              row["quotient_status"]) for row in self.sweep().values()],
            [("proved", "quotient", "wild", "proved"), ("proved", "quotient", "wild", "proved"),
             ("proved", "tameness", "tame", "proved"), ("observed", "layers", "wild", "partial"),
             ("proved", "quotient", "wild", "proved")])
        report = self.json("verify", "out", "--all")
        self.assertEqual((report["quotients_checked"], report["quotients_not_checked"]), (5, 0))

    def test_counts_are_stored_as_far_as_they_are_known(self):
        self.sweep("count_to = 500\ngenus_to = 10")
        with h5py.File(self.here / "out/results.h5", "r") as results:
            def lines(name):
                return results["rules/" + name][:].tobytes().decode().split()

            self.assertEqual(len(lines("0.77/normal/p_counts")), 10)
            self.assertGreater(int(lines("0.77/misere/p_counts")[500]), 2**64)
            self.assertLessEqual(len(lines("0.26/misere/p_counts")), 41)
            self.assertEqual(lines("0.77/misere/genus")[5], "4^146")
            self.assertEqual(lines("0.44/misere/genus")[:4], ["0", "0", "0", "1"])

    def test_verify_counts_the_small_positions_that_it_checks(self):
        self.sweep("count_to = 12\ngenus_to = 10")
        report = self.json("verify", "out", "--search", 5)
        self.assertEqual([report[name] for name in (
            "genus_symbols_checked", "genus_symbols_not_checked", "counts_checked")], [30, 25, 60])
        # Four of the rules split. Of up to 5 tokens, there are 19 positions.
        self.assertEqual(report["layer_positions_checked"], 4 * 19)

    def spoil(self, change):
        """Leaves `out` with a wrong claim under a right checksum, and `right` as it was."""
        if not (self.here / "right").exists():
            self.sweep()
            shutil.copytree(self.here / "out", self.here / "right")
        path = self.here / "out/results.h5"
        shutil.copyfile(self.here / "right/results.h5", path)
        forge(path, change)

    def test_compare_finds_each_kind_of_difference(self):
        for change, difference in (
                (put("0.77/misere/products", 5, 0), "the quotient"),
                (put("0.77/misere/genus", 2, ord("2")), "the genus of heap 1: 2 against 1"),
                (put("0.77/normal/p_counts", 0, ord("0")), "the total 0: 0 against 1")):
            self.spoil(change)
            self.assertIn(difference, self.nimsweep("compare", "out", "right", "--format", "csv",
                                                    status=1).stdout)

    def test_verify_rejects_each_wrong_claim(self):
        def call_wild(results):
            summary = results["summary"][:]
            summary["misere_kind"][2] = b"wild"
            summary["misere_method"][2] = b"quotient"
            results["summary"][:] = summary

        for change, fault in (
                (put("0.77/misere/heap_map", 30, 2), "'0.77' in misere play: its quotient is rej"),
                (put("0.77/misere/growth", 9, 6), "does not grow as is claimed"),
                (put("0.77/misere/genus", 2, ord("2")), "heap 1 has the genus '2'"),
                (put("0.77/misere/p_counts", 0, ord("1")), "with 0 tokens is '1'"),
                (put("0.77/normal/p_counts", 0, ord("0")), "with 0 tokens is '0'"),
                (put("0.77/misere/layer", slice(7, None, 3), 0), "wrong about the position 1\n"),
                (call_wild, "called wild, but its heaps are tame"),
                (lambda results: results.pop("rules/0.77/normal/values"), "0 heaps are stored")):
            with self.subTest(fault):
                self.spoil(change)
                self.assertIn(fault, self.nimsweep("verify", "out", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
