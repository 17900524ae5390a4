"""Installs Descry, moves it, and uses nothing but the moved files."""

import json
import unittest

from workplace import BUILD, SOURCE, Workplace

KINDS = sorted(path.name for path in (SOURCE / "sdk/examples").iterdir())


class Installed(Workplace):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.call("cmake", "--install", BUILD, "--prefix", "first")
        (cls.folder / "first").rename(cls.folder / "moved here")
        cls.program = cls.folder / "moved here/bin/descry"

    def test_nothing_points_back(self) -> None:
        prefix = self.program.parents[1]
        for path in [self.program, *prefix.rglob("*.so")]:
            libraries = self.call("ldd", path).stdout
            self.assertNotIn("not found", libraries, path)
            for line in libraries.splitlines():
                self.assertTrue("libdescry" not in line or str(prefix) in line, line)
        for path in prefix.rglob("*.cmake"):
            self.assertNotIn(str(SOURCE), path.read_text(), path)

    def test_all_parts_are_there(self) -> None:
        for part in ["man/man1/descry.1", "bash-completion/completions/descry",
                     "descry/pipelines/sap.yaml", "doc/descry/copyright"]:
            self.assertGreater((self.program.parents[1] / "share" / part).stat().st_size, 0)
        self.assertEqual(self.descry("stages").stdout,
                         self.call(BUILD / "bin/descry", "stages").stdout)

    def test_demo(self) -> None:
        self.descry("demo", "--set", "data.objects=3", "--set", "data.views=2",
                    "--set", "data.classes=[mug, box, bowl]")
        self.assertIn("<html", (self.folder / "descry-demo/report.html").read_text())

    def test_a_plugin_of_each_kind(self) -> None:
        for kind in KINDS:
            with self.subTest(kind):
                self.make_build_check_compare(kind)

    def make_build_check_compare(self, kind: str) -> None:
        name = "my_" + kind.replace("-", "_")
        self.descry("plugin", "new", name, "--kind", kind)
        # Unoptimised, for the compiler's sake, and one with another compiler than Descry's.
        options = ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_CXX_FLAGS=-Wall -Werror"]
        if kind == "local-descriptor":
            options.append("-DCMAKE_CXX_COMPILER=clang++-16")
        self.call("cmake", "-S", name, "-B", f"{name}/build", "-G", "Ninja", *options)
        self.call("cmake", "--build", f"{name}/build")
        self.call("ctest", "--test-dir", f"{name}/build", "--no-tests=error")

        data = ["--data", f"{name}/data"] if kind == "source" else []
        checked = self.descry("plugin", "test", f"{name}/build/{name}.so", *data, "--json").stdout
        self.assertIn({"check": "threads", "verdict": "ok", "details": []},
                      json.loads(checked)["stages"][0]["checks"])

        few = [] if data else ["--set", "data.classes=[mug, pen, plate]", "--set", "data.views=2"]
        results = json.loads(self.descry("compare", f"{name}/study.yaml", *few, "--json").stdout)
        self.assertIn(name, [stage["use"] for stage in results["stages"]])
        self.assertGreater(len(results["variants"]), 1)
        for variant in results["variants"]:
            self.assertGreater(variant["accuracy"], 0.6, variant["name"])


class Smallest(unittest.TestCase):
    def test_a_descriptor_is_30_lines_and_5_of_cmake(self) -> None:
        for file, most in [("examples/global-descriptor/height_profile.cpp", 30),
                           ("template/CMakeLists.txt", 5)]:
            self.assertLessEqual(len((SOURCE / "sdk" / file).read_text().splitlines()), most)


if __name__ == "__main__":
    unittest.main()
