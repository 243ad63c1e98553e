"""The Python sessions of the README and the manual run, and give what they show."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
SECTIONS = [s for page in PAGES for s in page.read_text().split("\n## ") if "```pycon" in s]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.splitlines()[0])
def test_recipe(section, tmp_path, monkeypatch):
    for package in "openmatrix", "matplotlib", "geopandas":
        if re.search(f">>> (import|from) .*{package}", section):
            pytest.importorskip(package)
    monkeypatch.setenv("MPLBACKEND", "agg")
    shutil.copytree(DOCS / "samples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", section, re.DOTALL))
    session = doctest.DocTestParser().get_doctest(text, {}, section.splitlines()[0], None, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    outcome = runner.run(session)
    assert outcome.attempted > 0 and outcome.failed == 0
