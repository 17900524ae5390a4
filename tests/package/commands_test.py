"""The commands for plugin authors and editors."""

import json
import unittest

import jsonschema
import yaml
from workplace import BUILD, SOURCE, Workplace

FAULTY = BUILD / "tests/faulty.so"


class PluginTest(Workplace):
    def findings(self, stage: str, *options: str, status: int) -> dict[str, str]:
        """What is said of each check that is not plainly passed."""
        done = self.descry("plugin", "test", FAULTY, "--only", stage, *options, "--json",
                           status=status)
        return {check["check"]: f"{check['verdict']}: {check['details'][0]}"
                for check in json.loads(done.stdout)["stages"][0]["checks"]
                if check["verdict"] != "ok"}

    def test_each_fault_is_found_and_no_other(self) -> None:
        for fault, check, words in [
            ("counts", "repeatable", "another result the second time"),
            ("clock", "repeatable", "in another process"),
            ("scratch", "threads", "4 threads at once"),
            ("nan", "finite", "NaN or infinity on copies of one point"),
            ("length", "length", "values at first"),
            ("refuses", "ordinary", "failed .not today. on .mug"),
            ("crash", "degenerate", "crashed .Aborted. on an empty cloud"),
            ("exit", "degenerate", "ended the program with status 0 on one point"),
        ]:
            with self.subTest(fault):
                found = self.findings("faulty", "--set", f"faulty.fault={fault}", status=1)
                self.assertEqual(list(found), [check])
                self.assertRegex(found[check], "^fault: .*" + words)

    def test_a_hang_is_ended(self) -> None:
        found = self.findings("faulty", "--set", "faulty.fault=hang", "--timeout", "5", status=1)
        self.assertEqual(found, {"degenerate": "fault: did not return within 5 s on two points"})

    def test_what_saving_loses_is_found(self) -> None:
        self.assertIn("its state gave", self.findings("forgetful", status=1)["saving"])
        self.assertIn("its input gave", self.findings("read_lossy", status=1)["saving"])

    def test_a_malformed_value_is_found(self) -> None:
        self.assertIn("keypoint outside the cloud", self.findings("outside", status=1)["ordinary"])

    def test_a_sound_stage_passes_whatever_it_prints(self) -> None:
        self.assertEqual(self.findings("faulty", "--set", "faulty.fault=prints", status=0), {})

    def test_rotation_is_a_remark(self) -> None:
        found = self.findings("faulty", "--set", "faulty.fault=turns", status=0)
        self.assertIn("remark: does not survive a rotation", found["rotation"])

    def test_wrong_calls(self) -> None:
        for words, status, message in [
            (["absent.so"], 2, "there is no file"),
            ([str(SOURCE / "LICENSE")], 1, "it is not a shared library"),
            ([str(FAULTY), "--only", "fualty"], 2, 'did you mean "faulty"'),
            ([str(FAULTY), "--set", "faulty.falt=1"], 2, 'did you mean "fault"'),
            ([str(FAULTY), "--timeuot=1"], 2, 'did you mean "--timeout"'),
        ]:
            self.assertIn(message, self.descry("plugin", "test", *words, status=status).stderr)


class PluginNew(Workplace):
    def test_the_stage_is_named_after_the_folder(self) -> None:
        self.descry("plugin", "new", "deep/my-shape/", "--kind", "local")
        code = (self.folder / "deep/my-shape/my-shape.cpp").read_text()
        self.assertIn('DESCRY_PLUGIN("my-shape", "1.0.0", MyShape)', code)
        self.assertIn("left_out", code)

    def test_nothing_is_made_or_replaced_on_a_wrong_call(self) -> None:
        (self.folder / "taken").mkdir()
        (self.folder / "taken/README.md").write_text("mine")
        for words, message in [(["taken"], "exists already"), (["fpfh"], "is taken"),
                               (["3d"], "cannot name"), (["a b"], "cannot name"),
                               (["x", "--kind", "thing"], "local-descriptor")]:
            self.assertIn(message, self.descry("plugin", "new", *words, status=2).stderr)
        self.assertEqual((self.folder / "taken/README.md").read_text(), "mine")
        self.assertFalse((self.folder / "x").exists())

    def test_the_help_names_every_kind(self) -> None:
        text = self.descry("plugin", "new", "--help").stdout
        for example in (SOURCE / "sdk/examples").iterdir():
            self.assertIn(example.name, text)


class Schema(Workplace):
    def setUp(self) -> None:
        schema = json.loads(self.descry("schema", "--plugin-path", FAULTY).stdout)
        self.validator = jsonschema.Draft7Validator(schema)

    def test_it_is_a_schema_that_the_shipped_pipelines_meet(self) -> None:
        self.validator.check_schema(self.validator.schema)
        for path in (SOURCE / "pipelines").rglob("*.yaml"):
            with self.subTest(path.name):
                document = yaml.safe_load(path.read_text())
                self.validator.validate(json.loads(json.dumps(document)))

    def test_it_agrees_with_check(self) -> None:
        for is_valid, text in [
            (True, "stages: {features: {use: faulty, fault: nan}}"),
            (True, "stages: {features.degree: 3, strays: skip, label: {trees: 5}}"),
            (True, "stages: {n: {use: normals, radius: 7.5 mm, after: strays},"
                   " features: {use: vfh}}"),
            (True, "grid: {features: [{use: d2}], cleaning: {none: {strays: skip}, some: {}}}"),
            (False, "stages: {features: {use: faulty, falt: nan}}"),
            (False, "stages: {features: {use: nothing}}"),
            (False, "stages: {features: {use: sap, degree: -1}}"),
            (False, "stages: {features: {use: sap, scale: big}}"),
            (False, "stages: {strays: {use: normals, radius: 2 miles}}"),
            (False, "stages: {strays: skipped}"),
            (False, "variants: {a: {features: {use: sap, cuts: 1}}}"),
            (False, "grid: {features: [{use: d2, bin: 3}]}"),
            (False, "evaluation: {fold: 3}"),
            (False, "stage: {}"),
        ]:
            with self.subTest(text):
                text = "extends: sap\n" + text
                (self.folder / "p.yaml").write_text(text)
                self.descry("check", "p.yaml", "--plugin-path", FAULTY, status=0 if is_valid else 2)
                self.assertEqual(self.validator.is_valid(yaml.safe_load(text)), is_valid)


class Aids(Workplace):
    def test_the_manual_page_has_commands_and_options(self) -> None:
        page = self.call("groff", "-man", "-ww", "-Tascii", "-P-cbou",
                         BUILD / "share/man/man1/descry.1")
        self.assertEqual(page.stderr, "")
        for words in ["descry plugin test LIBRARY", "--test-data PATH", "--plugin-path PATH"]:
            self.assertIn(words, page.stdout)

    def test_completion(self) -> None:
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _descry;'
                  'echo "${COMPREPLY[@]}"')
        for line, offered in [("pl", "plugin"), ("plugin ", "new test"),
                              ("plugin test x --ti", "--timeout"), ("graph --format m", "mermaid"),
                              ("evaluate sap-pc", "sap-pca"), ("stages voxel_g", "voxel_grid"),
                              ("run sap --data ", "")]:
            done = self.call("bash", "-c", script,
                             BUILD / "share/bash-completion/completions/descry",
                             self.program, *line.split(" "))
            self.assertEqual(done.stdout.strip(), offered, line)


if __name__ == "__main__":
    unittest.main()
