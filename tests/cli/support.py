"""Runs the program as a user would. ctest names it in the environment variable NIMSWEEP."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = os.environ["NIMSWEEP"]
SANITIZED = bool(os.environ.get("NIMSWEEP_SANITIZE"))
ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"
UNSHARE = ["unshare", "--pid", "--fork", "--mount-proc"]
TABLES = ("summary", "statistics", "values", "outcomes", "histogram", "records", "zeros")


class Case(unittest.TestCase):
    """Each test works in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.here = Path(folder.name)
        cache = tempfile.TemporaryDirectory()
        self.addCleanup(cache.cleanup)
        os.environ["XDG_CACHE_HOME"] = cache.name

    def nimsweep(self, *words, status=0, **options):
        done = subprocess.run([PROGRAM, *map(str, words)], cwd=self.here, capture_output=True,
                              text=True, timeout=600, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def start(self, *words, **options):
        options.setdefault("stdout", subprocess.DEVNULL)
        child = subprocess.Popen([PROGRAM, *map(str, words)], cwd=self.here, **options)
        self.addCleanup(child.wait)
        self.addCleanup(child.kill)
        return child

    def json(self, *words, **options):
        return json.loads(self.nimsweep(*words, "--format", "json", **options).stdout)

    def config(self, rules, normal=2000, misere=20, more="", name="sweep.toml", quotient=0):
        (self.here / name).write_text(f"rules = {json.dumps(rules)}\n[misere]\n"
                                      f"max_heap = {misere}\nquotient_work = {quotient}\n"
                                      f"[normal]\nmax_heap = {normal}\n{more}")
        return name

    def copy_fixture(self, fixture, name):
        if (FIXTURES / fixture).is_dir():
            return shutil.copytree(FIXTURES / fixture, self.here / name)
        shutil.unpack_archive(FIXTURES / f"{fixture}.tar.xz", self.here)
        return (self.here / fixture).rename(self.here / name)

    def tables(self, folder):
        return {table: self.nimsweep("export", folder, "--table", table, "--format", "csv").stdout
                for table in TABLES}

    def assert_tables(self, folder, expected):
        for table, text in self.tables(folder).items():
            self.assertTrue(text == expected[table], f"the table {table} differs")

    def running(self, folder):
        """The rows of `status` that are under way."""
        if not (self.here / folder / "config.toml").exists():
            return []
        return [row for row in self.json("status", folder)
                if row["state"] == "running" and row["reached"] > 10]

    def wait_until(self, condition, seconds=300):
        deadline = time.monotonic() + seconds
        while not condition():
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(0.05)
