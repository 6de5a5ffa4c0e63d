"""The installation, the packages, and the example of docs/library.md."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

import tools
from support import FIXTURES, ROOT, Case

BUILD = Path(os.environ["NIMSWEEP_BUILD"])
CMAKE = Path(os.environ["CMAKE"])


def shown(language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)


class Install(Case):
    def call(self, *words):
        done = subprocess.run(list(map(str, words)), cwd=self.here, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done

    def need(self, packages, *programs):
        if not tools.present(programs[0], packages, programs):
            self.skipTest("a program is missing")

    def install(self):
        self.call(CMAKE, "--install", BUILD, "--prefix", self.here / "first")
        return (self.here / "first").rename(self.here / "moved away")

    def pack(self, generator, pattern, config="CPackConfig.cmake"):
        self.call(CMAKE.with_name("cpack"), "--config", BUILD / config, "-G", generator,
                  "-B", self.here / "packages")
        [package] = (self.here / "packages").glob(pattern)
        return package

    def unpack(self, tarball):
        self.call(CMAKE, "-E", "tar", "xf", tarball)
        return self.here / tarball.name.removesuffix(".tar.gz")

    def assert_sweeps_and_reports(self, prefix):
        program = prefix / "bin/nimsweep"
        self.call(program, "run", prefix / "share/nimsweep/configs/quickstart.toml", "--dry-run")
        self.call(program, "run", self.config(["kayles"]), "--out", "out")
        self.call(program, "report", "out")
        self.assertIn("Period 12 from heap 71", (self.here / "out/report.html").read_text())

    def assert_example_works(self, lists, *options):
        """The example of the manual, and that of release 1.0.0, which must compile unchanged."""
        released = FIXTURES / "library-1.0.0"
        (self.here / "example.cpp").write_text(shown("cpp")[0])
        shutil.copy(released / "example.cpp", self.here / "released.cpp")
        target = "".join(re.findall(r"^(?:add_executable|target_\w+)\(example .*\n", lists, re.M))
        (self.here / "CMakeLists.txt").write_text(lists + target.replace("example", "released"))
        self.call(CMAKE, "-B", "example", *options)
        self.call(CMAKE, "--build", "example", "--parallel", 2)
        self.nimsweep("run", self.config(["0.07"]), "--out", "results/runs/quickstart")
        self.assertEqual(self.call("example/example").stdout, shown("text")[0])
        self.assertEqual(self.call("example/released").stdout,
                         (released / "output.txt").read_text())

    def test_installation_runs_after_a_move(self):
        self.assert_sweeps_and_reports(self.install())

    def test_tarball(self):
        self.assert_sweeps_and_reports(self.unpack(self.pack("TGZ", "*.tar.gz")))

    def test_deb(self):
        if not re.search("CPACK_GENERATOR .*DEB", (BUILD / "CPackConfig.cmake").read_text()):
            self.skipTest("this build is not Debian's")
        self.need("dpkg-dev and file", "dpkg-shlibdeps", "file")
        deb = self.pack("DEB", "*.deb")
        self.assertIn("libhdf5", self.call("dpkg-deb", "--field", deb, "Depends").stdout)
        self.call("dpkg-deb", "--extract", deb, "root")
        self.assert_sweeps_and_reports(self.here / "root/usr")

    def test_example_by_find_package(self):
        project = shown("cmake")[0] + "\nfind_package(nimsweep 1.0 REQUIRED)\n"
        self.assert_example_works(project, f"-DCMAKE_PREFIX_PATH={self.install()}",
                                  "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror")

    @unittest.skipUnless(os.environ.get("NIMSWEEP_SLOW_TESTS"), "it builds the library again")
    def test_example_by_fetch_content(self):
        sources = self.unpack(self.pack("TGZ", "*.tar.gz", "CPackSourceConfig.cmake"))
        git = ("git", "-C", sources, "-c", "user.name=test", "-c", "user.email=test@localhost")
        for words in ("init --initial-branch main", "add .", "commit --no-gpg-sign -m Sources"):
            self.call(*git, *words.split())
        whole, fetch = shown("cmake")
        # With large units and a build type that has no flags, the compiler is quick.
        self.assert_example_works(re.sub(r"find_package.*\n", fetch, whole),
                                  f"-DNIMSWEEP_URL={sources.as_uri()}", "-DCMAKE_BUILD_TYPE=None",
                                  "-DNIMSWEEP_LARGE_UNITS=ON")

    def test_only_the_public_interface_is_exported(self):
        self.need("binutils", "nm")
        [library] = self.install().glob("lib*/**/libnimsweep.so")
        symbols = self.call("nm", "--dynamic", "--defined-only", "--demangle", library).stdout
        exported = set(re.findall(r"^\w+ \w nimsweep::(\w+)", symbols, re.M))
        headers = "".join(path.read_text() for path in (ROOT / "include/nimsweep").iterdir())
        marked = re.findall(r"(?:class|struct) NIMSWEEP_API (\w+)|\]\] NIMSWEEP_API \S+ (\w+)\(",
                            headers)
        public = {kind or function for kind, function in marked}
        # The errors need have no function of their own.
        self.assertEqual(exported | {"Error", "InputError", "OutOfReach"}, public)

    def test_man_page_has_every_option(self):
        self.need("man-db", "man")
        done = self.call("man", "--warnings", "-l", self.install() / "share/man/man1/nimsweep.1")
        self.assertEqual(done.stderr, "")
        commands = re.findall(r"^  (\w+)  ", self.nimsweep("--help").stdout, re.M)
        self.assertIn("run", commands)
        for command in commands:
            self.assertIn(f"nimsweep {command}", done.stdout)
            for option in re.findall(r"--[a-z-]+", self.nimsweep(command, "--help").stdout):
                self.assertRegex(done.stdout, option + r"(?![\w-])")

    def test_completion(self):
        script = self.install() / "share/bash-completion/completions/nimsweep"
        for line, expected in (("ex", "export"), ("help qu", "quotient"), ("--v", "--version"),
                               ("values ka", "kayles"), ("period 0.07 --mi", "--misere"),
                               ("export x --format la", "latex"), ("export x --format = c", "csv"),
                               ("export x --table su", "summary"), ("chain ch", "check"),
                               ("chain build --wo", "--words"), ("run conf", "")):
            done = self.call("bash", "-c", 'source "$0"; COMP_WORDS=(nimsweep "$@"); COMP_CWORD=$#;'
                             '_nimsweep; echo "${COMPREPLY[*]}"', script, *line.split())
            self.assertEqual(done.stdout.strip(), expected, line)

    def test_citation_has_this_version(self):
        version = self.nimsweep("--version").stdout.split()[1]
        self.assertIn(f"\nversion: {version}\n", (ROOT / "CITATION.cff").read_text())


if __name__ == "__main__":
    unittest.main()
