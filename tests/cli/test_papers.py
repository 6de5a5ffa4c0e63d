"""What export writes for a paper or for the OEIS, short of running LaTeX."""

import csv
import unittest

from support import Case


class Papers(Case):
    def setUp(self):
        super().setUp()
        self.nimsweep("run", self.config(["0.75", "0.07", "0.6", "sub(1,2)"], 500, quotient="1e6"),
                      "--out", "out")

    def export(self, line, *more, status=0):
        done = self.nimsweep("export", "out", *line.split(), *more, status=status)
        return done.stderr if status else done.stdout

    def fields(self, text):
        return dict(line.split(None, 1) for line in text.splitlines())

    def test_genus_and_quotients_are_mathematics(self):
        for text in (self.export("--table genus --rule 0.07 --format latex"),
                     self.nimsweep(*"misere 0.07 --to 20 --genus --format latex".split()).stdout):
            self.assertIn("$3^{1431}$", text)
        text = self.export("--table quotient --rule 0.75 --format latex")
        self.assertEqual(self.nimsweep("quotient", "0.75", "--format", "latex").stdout, text)
        for part in ("${a^{2}=1}$, ${b^{3}=b}$, ${bc=ab}$, ${c^{2}=b^{2}}$", "$a$, $b^{2}$",
                     r"\underline{$b$} & \underline{$ab^{2}$}"):
            self.assertIn(part, text)
        self.assertRegex(self.export("--table quotient --rule 0.07 --format latex"), r"Q\}_\{\d+\}")

    def test_a_caption_keeps_the_claims_status(self):
        text = self.export("--table layout --rule 0.6 --width 9 --to 17 --format latex --label t:a",
                           "--caption", "5% of $x$")
        self.assertIn(r"\caption{5\% of \$x\$}\label{t:a}", text)
        self.assertIn("no period found in heaps 0 to 500", text)

    def test_residues_give_exactly_the_p_heaps(self):
        for rule, options in (("0.07", ""), ("0.07", "--period 68"), ("0.75", "--misere"),
                              ("sub(1,2)", "--misere --period 6")):
            with self.subTest((rule, options)):
                rows = self.json(*f"export out --table residues --rule {rule} {options}".split())
                modulus = int(options.split()[-1]) if "period" in options else self.json(
                    "period", rule, *options.split())["period"]
                heaps = [heap for row in rows for heap in row["heaps"]]
                heaps += [heap for row in rows if row["all_from"] is not None
                          for heap in range(row["all_from"], 400, modulus)]
                listed = self.json("export", "out", "--rule", rule, "--table", "p-heaps", "--to",
                                   399, *["--misere"] * ("misere" in options))
                self.assertEqual(sorted(heaps), [row["heap"] for row in listed])
        for line in ("--rule 0.07 --period 17", "--rule 0.07 --misere --period 14"):
            rows = self.json("export", "out", "--table", "residues", *line.split())
            self.assertEqual({row["all_from"] for row in rows}, {None})

    def test_an_oeis_entry(self):
        for line, start, offset in (("values --rule 0.07", "0, 0, 1, 1, 2, 0, ", "0,5"),
                                    ("values --rule sub(1,2) --from 1 --to 1e18", "1, 2, 0", "1,2"),
                                    ("values --rule sub(1,2) --one P", "1, 0, 0, 1, ", "0,1"),
                                    ("outcomes --rule sub(1,2)", "1, 4, 7, ", "1,2")):
            fields = self.fields(self.export(f"--format oeis --table {line}"))
            self.assertEqual((fields["DATA"][:len(start)], fields["OFFSET"]), (start, offset))
            self.assertIn(len(fields["DATA"]), range(256, 261))
        fields = self.fields(
            self.export("--format oeis --table counts --rule 0.07 --columns normal"))
        self.assertEqual((fields["DATA"][:13], fields["OFFSET"]), ("1, 1, 1, 1, 2", "0,5"))

    def test_what_is_written_for_the_oeis_is_read_back(self):
        for form in (["oeis"], ["bfile", "--header"], ["bfile", "--caption", "Two\nlines"]):
            for command, options in (("values", []), ("misere", []), ("misere", ["--one", "N"])):
                text = self.nimsweep(command, "0.07", "--from", 3, "--to", 40, "--format", *form,
                                     *options).stdout
                found = self.json("compare", "0.07", "-", *options,
                                  *["--misere"] * (command == "misere"), input=text)
                self.assertEqual((found["agrees_from"], found["agrees_to"]), (3, 40), text)
                self.assertTrue(text.isascii() and text[0] in "#N")
        far = f"misere sub(1,2) --from {10**30} --to {10**30 + 3} --one P --format oeis"
        self.assertEqual(self.fields(self.nimsweep(*far.split()).stdout)["DATA"], "1, 0, 0, 1")

    def test_a_lone_unknown_cell_keeps_its_row(self):
        rows = csv.DictReader(self.export("--columns name --format csv").splitlines())
        self.assertEqual([row["name"] for row in rows], [""] * 4)

    def test_options_that_cannot_hold_are_refused(self):
        for line, cause in (("--table genus --rule 0.07 --format oeis", "one sequence of numbers"),
                            ("--table histogram --rule 0.6 --format bfile --sort count", "--sort"),
                            ("--table values --rule 0.6 --format oeis --where value>1", "--where"),
                            ("--table genus --width 5", "choose it with --rule"),
                            ("--table residues --rule 0.6", "--period"),
                            ("--table quotient --format latex --label a", "choose one with --rule"),
                            ("--format latex --label a", "needs --caption"),
                            ("--format latex --caption a --label a}", "only letters"),
                            ("--format csv --caption a", "no place"),
                            ("--label a", "--format latex"),
                            ("--header", "--format bfile"), ("--one P", "no use for it")):
            with self.subTest(line):
                self.assertIn(cause, self.export(line, status=2))


class FullEntry(Case):
    def test_nothing_is_computed_once_the_line_is_full(self):
        near, far = (self.nimsweep("values", "0.6", "--to", last, "--format", "oeis").stdout
                     for last in (1000, 10**15))
        self.assertEqual(near, far)


if __name__ == "__main__":
    unittest.main()
