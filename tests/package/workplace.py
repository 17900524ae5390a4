"""A test case that runs programs in a fresh folder. The first argument is the build folder."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
SOURCE = Path(__file__).resolve().parents[2]


class Workplace(unittest.TestCase):
    folder: Path
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="descry-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.program = BUILD / "bin/descry"

    @classmethod
    def call(cls, *words: object, status: int = 0) -> subprocess.CompletedProcess[str]:
        environment = os.environ | {"DESCRY_CACHE_DIR": str(cls.folder / "cache"),
                                    "DESCRY_PLUGIN_PATH": ""}
        done = subprocess.run([str(word) for word in words], cwd=cls.folder, env=environment,
                              capture_output=True, text=True, stdin=subprocess.DEVNULL)
        if done.returncode != status:
            raise AssertionError(f"{done.args} gave {done.returncode}:\n{done.stdout}{done.stderr}")
        return done

    @classmethod
    def descry(cls, *words: object, status: int = 0) -> subprocess.CompletedProcess[str]:
        return cls.call(cls.program, *words, status=status)
