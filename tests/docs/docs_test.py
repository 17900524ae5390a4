"""Runs the README and the docs: docs_test.py BUILD [PAGE...]

Each page runs from top to bottom in a fresh folder that holds the data of stand_ins.py. The words
after a block's opening fence say what happens to it:

  sh                  is run; files and the working directory carry over to later blocks
  sh fails            is run, and must fail
  sh not-run=REASON   its commands and options must exist
  yaml                must meet `descry schema`, and is run on objects/
  yaml extends=NAME   the same, below a line that extends NAME
  yaml not-run=REASON must meet the schema and pass `descry check`
  ANY file=NAME       is also written to that file
  ANY quote=PATH      must be a run of lines of that file of the project

Other blocks are only shown. Links to files and headings must lead somewhere.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import jsonschema
import stand_ins
import yaml

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1]).resolve()
DESCRY = BUILD / "bin/descry"
FENCE = re.compile(r"^ *```(.*?)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


class Reader:
    """Follows one page."""

    def __init__(self, folder: Path) -> None:
        self.root = self.folder = folder
        self.environment = os.environ | {"PATH": f"{DESCRY.parent}:{os.environ['PATH']}",
                                         "DESCRY_CACHE_DIR": str(folder / ".cache"),
                                         "DESCRY_PLUGIN_PATH": ""}

    def shell(self, script: str, succeeds: bool = True) -> str:
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", f"{script}\npwd >{self.root}/.pwd"],
                              cwd=self.folder, env=self.environment, text=True,
                              capture_output=True, stdin=subprocess.DEVNULL)
        assert (done.returncode == 0) == succeeds, f"status {done.returncode}\n{done.stderr}"
        if succeeds:
            self.folder = Path((self.root / ".pwd").read_text().strip())
        return done.stdout

    def follow(self, fence: str, text: str) -> None:
        assert fence, "the block names no language"
        language, *words = fence.split()
        marks = dict(word.partition("=")[::2] for word in words)
        assert marks.keys() <= {"fails", "not-run", "extends", "file", "quote"}, "unknown mark"
        if "extends" in marks:
            text = f"extends: {marks['extends']}\n{text}"
        if "file" in marks:
            (self.folder / marks["file"]).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / marks["file"]).write_text(text)
        if "quote" in marks:
            assert text in (SOURCE / marks["quote"]).read_text(), "the file reads otherwise"
        elif language == "sh" and "not-run" in marks:
            self.check_commands_exist(text)
        elif language == "sh":
            self.shell(text, "fails" not in marks)
        elif language == "yaml":
            self.run_pipeline(text, marks)

    def check_commands_exist(self, script: str) -> None:
        script = re.sub(r"\\\n| #.*", "", script)
        for command in re.findall(r"\./dev (\w+)", script):
            assert f"\n  {command})" in (SOURCE / "dev").read_text(), f"no ./dev {command}"
        calls = re.findall(r"(?:^|bin/|&& )descry ((?:plugin )?\w+)([^|&;\n]*)", script, re.M)
        for command, rest in calls:
            known = re.findall(r"--[\w-]+", self.shell(f"descry {command} --help"))
            for option in re.findall(r" (--[\w-]+)", rest):
                assert option in known, f"descry {command} has no {option}"

    def run_pipeline(self, text: str, marks: dict[str, str]) -> None:
        file = marks.get("file", ".block.yaml")
        (self.folder / file).write_text(text)
        document = json.loads(json.dumps(yaml.safe_load(text)))
        plugins = document.get("plugins", [])
        schema = self.shell("descry schema" + "".join(
            f" --plugin-path {Path(file).parent / path}"
            for path in ([plugins] if isinstance(plugins, str) else plugins)))
        jsonschema.Draft7Validator(json.loads(schema)).validate(document)
        self.shell(f"descry check {file}")
        if "not-run" not in marks:
            call = f"{file} --data {self.root}/objects"
            self.shell(f"descry compare {call} 2>.told || {{ cat .told >&2; "
                       f"grep -q 'not with a prediction' .told; descry run {call}; }}")


def broken_links(page: Path) -> list[str]:
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^) ]+)\)", FENCE.sub("", page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in [
                re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-")
                for heading in re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)]):
            broken.append(f"{page}: the link {link} leads nowhere")
    return broken


def faults_of(page: Path, data: Path, folder: Path) -> list[str]:
    shutil.copytree(data, folder)
    (folder / "build/bin").mkdir(parents=True)
    (folder / "build/bin/descry").symlink_to(DESCRY)
    reader, text, faults = Reader(folder), page.read_text(), broken_links(page)
    for block in FENCE.finditer(text):
        is_indented = block[0].startswith(" ")
        try:
            reader.follow(block[1], textwrap.dedent(block[2]) if is_indented else block[2])
        except (AssertionError, OSError, jsonschema.ValidationError, yaml.YAMLError) as error:
            line = text.count("\n", 0, block.start()) + 1
            faults.append(f"{page}:{line}: {getattr(error, 'message', error)}")
    return faults


def main() -> None:
    pages = [Path(name) for name in sys.argv[2:]] or [*SOURCE.glob("README.md"),
                                                      *sorted(SOURCE.glob("docs/*.md"))]
    faults = []
    with tempfile.TemporaryDirectory(prefix="descry-test-") as temporary:
        data = Path(temporary) / "data"
        data.mkdir()
        stand_ins.make(DESCRY, data)
        for page in pages:
            faults += faults_of(page, data, Path(temporary) / page.name)
    sys.exit("\n\n".join(faults) or None)


if __name__ == "__main__":
    main()
