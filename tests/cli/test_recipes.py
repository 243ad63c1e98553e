"""Runs the commands of docs/recipes.md, and compares what they print."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from harness import BUILD, ROOT, ProgramTest


class RecipesTest(ProgramTest):
    def test_every_command_prints_what_the_page_shows(self):
        shutil.copytree(ROOT / "docs" / "samples", self.folder, dirs_exist_ok=True)
        page = (ROOT / "docs" / "recipes.md").read_text()
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
        self.assertGreater(len(steps), 10)
        path = f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}"
        for command, shown in steps:
            done = subprocess.run(
                command,
                shell=True,
                cwd=self.folder,
                env={**os.environ, "PATH": path, "LC_ALL": "C"},
                capture_output=True,
                text=True,
                check=False,
            )
            self.assertEqual((done.returncode, done.stdout), (0, shown), command + done.stderr)


if __name__ == "__main__":
    unittest.main()
