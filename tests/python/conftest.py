import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def command(tmp_path):
    """Runs the apsp command in tmp_path, and gives its standard output."""
    installed = Path(sys.prefix, "bin", "apsp")
    program = installed if installed.exists() else shutil.which("apsp")

    def run(*arguments):
        assert program, "the apsp command is neither installed nor on PATH"
        words = [str(word) for word in (program, *arguments)]
        return subprocess.run(words, check=True, cwd=tmp_path, stdout=subprocess.PIPE).stdout

    return run
