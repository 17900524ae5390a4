"""Fails if the reference in docs/stages.md is stale. The argument is the build folder."""

import difflib
import os
import subprocess
import sys
from pathlib import Path

declared = subprocess.check_output([f"{sys.argv[1]}/bin/descry", "stages", "--format", "markdown"],
                                   env=os.environ | {"DESCRY_PLUGIN_PATH": ""}, text=True)
declared = declared.removeprefix("# Stages\n")
page = (Path(__file__).resolve().parents[2] / "docs/stages.md").read_text()
written = page.partition("\n## Reference\n")[2]
if written != declared:
    print(*difflib.unified_diff(written.splitlines(), declared.splitlines(), n=0), sep="\n")
    sys.exit("docs/stages.md is stale; renew it with ./dev docs")
