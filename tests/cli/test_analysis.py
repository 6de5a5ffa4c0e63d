"""export, report, compare and the atlas script, from outside."""

import csv
import os
import signal
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from support import PROGRAM, ROOT, SANITIZED, Case


class Sweep(Case):
    def setUp(self):
        super().setUp()
        self.nimsweep("run", self.config(["kayles", "0.07", "0.6", "sub(1,2)"]), "--out", "out")


class Export(Sweep):
    def test_a_period_keeps_its_status_and_reach(self):
        done = self.nimsweep("export", "out", "--columns", "normal_period,rule", "--rule", "0.77",
                             "--format", "csv")
        self.assertEqual(done.stdout, "normal_period,rule,normal_status,normal_reached\n"
                                      "12,0.77,proved,167\n")
        self.assertIn("added normal_status, normal_reached", done.stderr)

    def test_heaps_beyond_the_data_end_with_status_3(self):
        for table, more in (("layout", ["--width", 10]), ("records", []), ("p-heaps", [])):
            self.nimsweep("export", "out", "--table", table, "--rule", "0.6", "--to", 2001, *more,
                          status=3)

    def test_a_name_stays_text(self):
        name = "=1+1 <script> 5% _a_ |"
        (self.here / "odd.toml").write_text(f"name = '{name}'\nrules = [0.7]\nnormal.max_heap = 9")
        self.nimsweep("run", "odd.toml", "--out", "odd")
        words = ("export", "odd", "--table", "overview", "--columns", "sweep")
        self.assertEqual(self.json(*words), [{"sweep": name}])
        for form, cell in (("text", name), ("csv", "'" + name),
                           ("markdown", r"| =1+1 &lt;script&gt; 5% \_a\_ \| |")):
            self.assertEqual(self.nimsweep(*words, "--format", form).stdout.splitlines()[-1], cell)

    def test_a_closed_pipe_ends_quietly(self):
        for table in ("values", "layout"):
            child = self.start("export", "out", "--table", table, "--rule", "0.77", "--to", "1e12",
                               "--format", "latex", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            self.assertEqual(len(child.stdout.read(100_000)), 100_000)
            child.stdout.close()
            with child.stderr:
                self.assertEqual((child.stderr.read(), child.wait()), (b"", -signal.SIGPIPE))

    @unittest.skipIf(SANITIZED, "sanitizers hold on to freed memory")
    def test_output_is_streamed(self):
        child = self.start("export", "out", "--table", "values", "--rule", "0.77", "--to", "1e7",
                           "--format", "json")
        _, status, usage = os.wait4(child.pid, 0)
        self.assertEqual(status, 0)
        self.assertLess(usage.ru_maxrss, 100 * 1024, "in KiB; the text is 290 MiB")


class Quotients(Case):
    def setUp(self):
        super().setUp()
        (self.here / "q.toml").write_text("rules = [0.75, 0.07]\n[normal]\nmax_heap = 99\n"
                                          "[misere]\nmax_heap = 30\nquotient_work = 1e7")
        self.nimsweep("run", "q.toml", "--out", "out")

    def test_every_table_comes_in_every_format(self):
        for table in ("quotient", "heap-map", "growth", "genus", "counts"):
            rows = self.json("export", "out", "--table", table)
            self.assertEqual({row["rule"] for row in rows}, {"0.75", "0.07"})
            for form in ("text", "csv", "markdown", "latex"):
                self.nimsweep("export", "out", "--table", table, "--format", form)
        row, = self.json("export", "out", "--table", "quotient", "--status", "proved")
        self.assertEqual((row["rule"], row["order"], row["growth_orders"][-1]), ("0.75", 8, 8))
        counts = self.nimsweep("export", "out", "--table", "counts", "--rule", "0.07", "--columns",
                               "total,normal", "--format", "bfile").stdout
        self.assertTrue(counts.startswith("0 1\n1 1\n2 1\n3 1\n4 2\n"), counts)

    def export(self, words, **options):
        return self.nimsweep("export", "out", *words.split(), **options)

    def test_an_order_keeps_its_status_and_reach(self):
        for words, prefix in (("quotient_order", "quotient_"), ("p_count --table quotient", "")):
            header = self.export(f"--format csv --columns {words}").stdout.split()[0]
            self.assertEqual(header.split(",")[1:], [prefix + "status", prefix + "reached"])

    def test_a_bfile_of_one_column_keeps_the_tables_numbering(self):
        for table, column, start in (("counts", "misere", "0 0\n1 0\n2 1\n"),
                                     ("histogram", "count", "0 "), ("records", "value", "1 0\n")):
            text = self.export(f"--table {table} --columns {column} --rule 0.07 --format bfile")
            self.assertTrue(text.stdout.startswith(start), text.stdout)

    def test_status_3_means_that_a_table_does_not_cover_the_range(self):
        for words, status in (("growth --rule 0.75 --to 1e9", 0),
                              ("growth --rule 0.07 --to 13", 0), ("growth --rule 0.07 --to 99", 3),
                              ("differences --rule 0.07 --to 11", 0),
                              ("differences --rule 0.07 --to 30", 0),
                              ("differences --rule 0.07 --to 31", 3),
                              ("genus --rule 0.07 --from 500", 3),
                              ("distinctions --rule 0.07 --period 14 --to 16", 0),
                              ("distinctions --rule 0.07 --period 14 --to 17", 3)):
            with self.subTest(words):
                self.export("--table " + words, status=status)
        beyond = self.export("--table distinctions --rule 0.07 --period 14 --from 500", status=2)
        self.assertIn("for the rules and heaps asked for", beyond.stderr)

    def test_a_misere_period_names_the_quotient_as_its_proof(self):
        layout = "--table layout --rule 0.75"
        self.assertIn("proved by heaps 0 to", self.export(layout).stdout)
        self.assertIn("proved by solving all positions", self.export(layout + " --misere").stdout)

    def test_no_candidate_is_an_empty_table(self):
        self.assertEqual(self.export("--table candidates --rule 0.07 --format json").stdout,
                         "[\n]\n")

    def test_an_exported_certificate_verifies(self):
        (self.here / "proof.json").write_text(
            self.nimsweep("export", "out", "--table", "certificate", "--rule", "0.75").stdout)
        self.nimsweep("verify", "proof.json")

    def test_the_report_tells_a_partial_quotient_from_a_proved_one(self):
        self.nimsweep("report", "out")
        proved, partial = (self.here / "out/report.html").read_text().split('id="section-')[1:]
        self.assertIn("<p>Order 8, with 2 P elements.", proved)
        self.assertIn("Only for positions with heaps up to", partial)
        self.assertIn("normal outcomes differ, up to heap 30<", partial)
        self.assertIn("Growth of the quotient, up to heap", partial)
        self.assertIn("Growth of the quotient<", proved)


class NoPHeap(Case):
    """Period 1 in misère play: 0.64 has no late P heap, and in 0.51 every heap is P."""

    WORDS = "no P heap from 7 to 40"

    def setUp(self):
        super().setUp()
        self.digest = self.nimsweep("run", self.config(["0.64", "0.51", "0.07", "0.1"], 99, 40),
                                    "--out", "out").stdout

    def test_people_read_it_in_words(self):
        self.assertIn("1 proved, 1 observed, 1 with no late P heap, 1 none", self.digest)
        self.nimsweep("report", "out")
        texts = [self.digest, (self.here / "out/report.html").read_text()]
        for form in ("text", "markdown", "latex"):
            texts += [self.nimsweep(*words.split(), "--format", form).stdout for words in (
                "export out", "export out --table candidates",
                "export out --table layout --rule 0.64 --misere",
                "period 0.64 --misere --to 40 --quotient-work 0")]
        for text in texts:
            self.assertIn(self.WORDS, text)
            self.assertNotIn("no P heap from 1 ", text)
        self.assertIn("no P heap from 2 on", self.nimsweep("export", "out").stdout)

    def test_programs_read_the_stored_status(self):
        row = self.json("export", "out")[0]
        self.assertEqual((row["misere_status"], row["misere_period"]), ("observed", 1))
        self.assertNotIn("remark", row)
        row = self.json("export", "out", "--table", "overview")[1]
        self.assertEqual([row[name] for name in (
            "observed", "observed_periodic", "observed_no_p_heap")], [2, 1, 1])


class Report(Sweep):
    def test_plots_are_saved_singly(self):
        self.nimsweep("report", "out", "--out", "new/page.html", "--plots", "plots", "--rule",
                      "0.07", "--rule", "sub(1,2)")
        titles = {path.name: ElementTree.parse(path).getroot()[0].text
                  for path in (self.here / "plots").iterdir()}
        self.assertEqual(titles["0.07-outcomes.svg"], "Misère outcomes of 0.07, in rows of 34")
        self.assertEqual(titles["sub_1_2-values.svg"], "Values of sub(1,2)")
        self.assertNotIn("0.77-values.svg", titles)
        self.assertEqual([path.name for path in (self.here / "new").iterdir()], ["page.html"])

    def test_a_failure_leaves_the_old_report(self):
        (self.here / "out/report.html").write_text("old")
        (self.here / "plots/0.6-values.svg").mkdir(parents=True)
        before = sorted((self.here / "out").iterdir())
        done = self.nimsweep("report", "out", "--plots", "plots", status=1)
        self.assertIn("plots/0.6-values.svg: cannot write", done.stderr)
        self.assertEqual((self.here / "out/report.html").read_text(), "old")
        self.assertEqual(sorted((self.here / "out").iterdir()), before)


class Plot(Sweep):
    def words_of(self, line, status=0):
        self.nimsweep("plot", "out", "--out", "a.svg", *line.split(), status=status)
        picture = ElementTree.parse(self.here / "a.svg")
        return ["".join(text.itertext()) for text in picture.findall("{*}text")]

    def test_a_range_without_a_title(self):
        self.assertEqual(self.words_of("--rule kayles")[0], "Values of 0.77")
        words = self.words_of("--rule kayles --from 1008 --to 1010 --no-title")
        self.assertEqual(words[:5], ["heap", "value", "1,008", "1,009", "1,010"])
        self.assertIn("largest shown: G(1,008) = 4", words[-1])

    def test_a_range_beyond_the_data_is_cut(self):
        words = self.words_of("--rule 0.07 --plot both-plays --width 7 --from 8 --to 99", status=3)
        self.assertEqual([word for word in words if word.endswith("play")][1:],
                         ["normal play", "misère play"])
        self.assertEqual(words[-3:-1], ["6", "misère play"])
        self.assertIn("14", words)
        self.assertNotIn("21", words)

    def test_the_largest_of_some_values_is_not_called_the_largest(self):
        (self.here / "few.toml").write_text(
            "rules = [0.16]\n[normal]\nmax_heap = 2e5\nstore_values = false")
        self.nimsweep("run", "few.toml", "--out", "few")
        self.nimsweep("report", "few")
        page = (self.here / "few/report.html").read_text()
        self.assertIn("largest shown: G(", page)
        self.assertIn("The largest value of those heaps is G(", page)


class Compare(Sweep):
    def test_our_own_exports_agree(self):
        for table, play in (("values", []), ("outcomes", ["--misere"]), ("p-heaps", ["--misere"])):
            for form in ("text", "csv", "json", "markdown", "bfile"):
                text = self.nimsweep("export", "out", "--table", table, "--rule", "0.07", "--from",
                                     5, "--format", form, *play).stdout
                if table == "p-heaps" and form != "bfile":
                    continue  # Unnumbered, it would claim that no P heap comes before.
                found = self.json("compare", "0.07", "-", "--results", "out", *play, input=text)
                self.assertEqual(found["result"], "agrees", (table, form))

    def test_a_difference_and_its_shift(self):
        (self.here / "b.txt").write_bytes(
            self.nimsweep("values", "0.07", "--to", 99, "--format", "bfile").stdout
            .replace("\n", "\r\n").encode("utf-16"))
        found = self.json("compare", "dawsons-chess", "b.txt", status=1)
        self.assertEqual([found[name] for name in ("heap", "line", "theirs", "ours")], [1, 2, 0, 1])
        self.assertEqual(found["suggested_shift"], -1)
        self.assertEqual(self.json("compare", "0.137", "b.txt", "--shift", -1)["agrees_to"], 98)

    def test_a_file_beyond_our_reach_is_not_said_to_agree(self):
        for limit in (["--results", "out"], ["--time-limit", "0.1s"]):
            found = self.json("compare", "0.6", "--terms", "0 0\n1e12 7", *limit, status=3)
            self.assertEqual((found["result"], found["heap"]), ("incomplete", 10**12))

    def test_two_folders(self):
        self.nimsweep("run", self.config(["0.6", "0.77", "0.15"], 100, 9), "--out", "other")
        rows = {(row["rule"], row["play"]): (row["result"], row["compared_to"])
                for row in self.json("compare", "out", "other")}
        self.assertEqual(rows["0.6", "normal"], ("agrees", 100))
        self.assertEqual(rows["0.77", "misere"], ("agrees", 9))
        self.assertEqual(rows["0.07", "normal"], ("only_first", None))
        self.assertEqual(rows["0.15", "misere"], ("only_second", None))


class BadInput(Sweep):
    def test_one_line_names_the_cause(self):
        os.mkfifo(self.here / "pipe")
        for words, cause in (
                ("export out --columns rule,normal_perod", "did you mean 'normal_period'?"),
                ("export out --where normal_period", "not a condition"),
                ("export out --where normal_period>x", "--where: 'x'"),
                ("export out --sort rule:up", "must end in :asc or :desc"),
                ("export out --status solved", "--status"),
                ("export out --to 9", "--known-to"),
                ("export out --table values --misere", "try --table outcomes"),
                ("export out --table values --format bfile", "choose it with --rule"),
                ("export out --table certificate", "choose it with --rule"),
                ("export out --table records --rule 0.6 --format bfile", "with --columns"),
                ("export out --table counts --from 1", "no column of heaps"),
                ("export out --table layout --rule 0.6", "--width"),
                ("export out --table layout --rule 0.6 --width 1e9", "--width"),
                ("report out --status observed", "no rule in it meets"),
                ("report out --out out", "not the name of a plain file"),
                ("report out --out pipe", "not the name of a plain file"),
                ("report out --out out/results.h5", "would replace"),
                ("plot out --out a.png --rule 0.6", ".pdf or .svg"),
                ("plot out --out a.svg", "choose it with --rule"),
                ("plot out --out a.svg --rule 0.6 --plot value", "did you mean 'values'?"),
                ("plot out --out a.svg --rule 0.6 --from 2001", "ends at heap 2000"),
                ("plot out --out a.svg --rule 0.6 --plot histogram --to 9", "no use for it"),
                ("plot out --out a.svg --rule sub(1,2) --plot pairs", "a rule that splits"),
                ("compare 0.77", "either FILE or --terms"),
                ("compare 0.77 none.txt", "none.txt: cannot open"),
                ("compare 0.77 out", "use --results"),
                ("compare 0.77 --terms 0,1,2,x", "--terms: line 1: 'x'"),
                ("compare 0.77 --terms 0,1,2,3,1 --misere", "drop --misere"),
                ("compare out out --shift 1", "not for two folders")):
            with self.subTest(words):
                done = self.nimsweep(*words.split(), status=2)
                self.assertIn(cause, done.stderr)
                self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))


class Atlas(Sweep):
    def atlas(self, folder):
        return subprocess.run([ROOT / "scripts/atlas", folder, "atlas"], cwd=self.here, text=True,
                              capture_output=True, env={**os.environ, "NIMSWEEP": PROGRAM})

    def test_the_page_counts_the_tables(self):
        self.assertEqual(self.atlas("out").returncode, 0)
        page = (self.here / "atlas/README.md").read_text()
        self.assertIn("| proved | observed | no late P heap | open |", page)
        self.assertIn("| normal | 4 | 3 | 0 | 0 | 1 | 2000 | 2000 |", page)
        with open(self.here / "atlas/three-digit.csv") as table:
            self.assertEqual([row["normal_period"] for row in csv.DictReader(table)],
                             ["12", "34", "", "3"])
        self.assertIn("| 0.77 | proved | 71 | 12 | 8 | 167 | none |  |  |  | 20 |",
                      (self.here / "atlas/three-digit.md").read_text())

    def test_an_unfinished_sweep_is_refused(self):
        self.nimsweep("run", "sweep.toml", "--out", "part", "--shard", "0/2")
        self.assertIn("are not finished", self.nimsweep("merge", "part", status=1).stderr)
        done = self.atlas("part")
        self.assertEqual(done.returncode, 1)
        self.assertIn("rules are unfinished", done.stderr)
        self.assertFalse((self.here / "atlas").exists())


if __name__ == "__main__":
    unittest.main()
