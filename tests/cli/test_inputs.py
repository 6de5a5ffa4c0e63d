"""Each kind of input file gives the same result however it was saved."""

import json
import re
import unittest

from support import Case


def curled(text):
    return re.sub(r'"([^"]*)"', r"“\1”", text)


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: curled(text).encode("cp1252"),
    "curly quotes": lambda text: curled(text).encode(),
    "hard spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "indented": lambda text: ("  " + text.replace("\n", " \n  ")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
ANY_CASE = {
    "capitals": lambda text: text.upper().encode(),
    "comment": lambda text: ("# Table 3, as of 2024\n" + text).encode(),
}
SEPARATORS = {
    name: lambda text, mark=mark: text.replace(",", mark).encode()
    for name, mark in (("semicolons", ";"), ("tabs", "\t"), ("spaces", " "), ("both", ", "))
}
TITLE = {"title": lambda text: ("From my notes\n\n" + text).encode()}


class Saved(Case):
    def assert_same(self, text, line, forms):
        """Returns what the clean file gives."""
        (self.here / "input").write_text(text, encoding="utf-8")
        clean = self.nimsweep(*line.split()).stdout
        for name, save in forms.items():
            with self.subTest(name, text=text[:30]):
                (self.here / "input").write_bytes(save(text))
                self.assertEqual(self.nimsweep(*line.split()).stdout, clean)
        return clean

    def test_configs(self):
        text = ('rules = ["kayles", 0.070, "0.1?"]\n[normal]\nmax_heap = "1,000"\n'
                '[slurm]\ntime = "90m"\n')
        shown = self.assert_same(text, "submit input --out out --dry-run", SAVED | ANY_CASE)
        self.assertIn("--array=0-9", shown)

    def test_curly_quotes_in_a_string_are_not_blamed(self):
        for rules in ('["kayles"]', "[“kayles”]"):
            text = f'rules = {rules}\nname = "the “big” sweep"\n[normal]\nmax_heap = 9\n'
            (self.here / "input").write_text(text, encoding="utf-8")
            self.nimsweep("run", "input", "--out", "out", "--dry-run")
            (self.here / "input").write_text(text + "max_work = 2^20\n", encoding="utf-8")
            self.assertIn("input:5:", self.nimsweep("run", "input", "--dry-run", status=2).stderr)

    def test_terms(self):
        def printed(form):
            return self.nimsweep("values", "kayles", "--to", 30, "--format", form).stdout

        values = ",".join(str(row["value"]) for row in json.loads(printed("json")))
        tables = SAVED | ANY_CASE | SEPARATORS | TITLE
        for text, forms in ((printed("bfile"), tables), (printed("csv"), tables),
                            (re.sub(r"(\w+)", r'"\1"', printed("csv")), tables), (values, tables),
                            (printed("json"), SAVED),
                            (json.dumps(json.loads(printed("json"))), SAVED),
                            (json.dumps(json.loads(printed("json")), indent=2), SAVED)):
            self.assertIn("on all its 31 heaps from 0 to 30",
                          self.assert_same(text, "compare kayles input", forms))

    def test_marks_of_latex_in_comments_make_no_table(self):
        terms = "# Conway & Guy\n# from C:\\\\data\n0 0\n1 1\n2 2\n3 3\n"
        self.assertIn("agrees", self.nimsweep("compare", "kayles", "--terms", terms).stdout)

    def test_no_term_is_dropped_in_silence(self):
        for unknown in ('""', "-", "?"):
            self.nimsweep("compare", "kayles", "--terms", f"value\n0\n1\n2\n{unknown}\n1\n4\n3")
        done = self.nimsweep("compare", "kayles", "--terms", "0, 1, 2, 3, 1, 4\n9, 9, 9: 3, 2, 1",
                             status=2)
        self.assertIn("line 2", done.stderr)
        done = self.nimsweep("solve", "kayles", "--chain", "word\t\tbook", status=2)
        self.assertIn("empty cell", done.stderr)

    def test_a_difference_in_json_names_its_line(self):
        text = self.nimsweep("values", "kayles", "--to", 9, "--format", "json").stdout
        wrong = text.replace('"value": 3', '"value": 8', 1)
        found = self.json("compare", "kayles", "-", input=wrong, status=1)
        self.assertEqual(found["heap"], 3)
        self.assertIn('"value": 8', wrong.splitlines()[found["line"] - 1])

    def test_chains(self):
        text = '"lone",-,word\nbook,shop,café\n'
        line = "solve kayles --chain input --limit 0"
        self.assertRegex(self.assert_same(text, line, SAVED | ANY_CASE | SEPARATORS),
                         r"heaps +1 4\n")
        (self.here / "input").write_bytes(TITLE["title"](text))
        self.assertIn("input: line 1: 'From my notes' looks like a title",
                      self.nimsweep(*line.split(), status=2).stderr)

    def test_word_lists(self):
        text = 'word,7\n"book",5\ncafé,4\nwordbook,2\nbookcafé,1\n'
        shown = self.assert_same(text, "chain build --words input --length 4",
                                 SAVED | ANY_CASE | SEPARATORS | TITLE)
        self.assertIn("\nword book cafe\n", shown)

    def test_a_stray_byte_in_a_word_list_is_named(self):
        (self.here / "words").write_bytes("café\nword\n".encode() + "naïve\n".encode("latin-1"))
        self.assertIn("words: line 3: a character here is not UTF-8",
                      self.nimsweep("chain", "check", "café", "--words", "words", status=2).stderr)

    def test_entries_that_are_passed_over_are_counted(self):
        (self.here / "words").write_text("word/S\nbook/S\nshop\n")
        self.assertIn("2 entries are not all letters",
                      self.nimsweep("chain", "check", "shop", "--words", "words").stderr)

    def test_certificates(self):
        self.nimsweep("run", self.config(["0.75"], quotient="1e6"), "--out", "out")
        text = self.nimsweep("export", "out", "--table", "certificate").stdout
        forms = SAVED | {"comment": lambda text: ("// For 0.75\n" + text).encode(),
                         "capitals": lambda text: text.replace("quotient", "Quotient").encode()}
        self.assertIn("accepted", self.assert_same(text, "verify input", forms))


if __name__ == "__main__":
    unittest.main()
