"""The Python examples run, and the links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>> " in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```.*", "", page.read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


def test_links():
    broken = [
        (page.name, target)
        for page in PAGES
        for target in re.findall(r"\]\(([^):#]+)[#)]", page.read_text("utf-8"))
        if not (page.parent / target).exists()
    ]
    assert not broken


def test_the_tour_names_files_that_exist():
    paths = re.findall(r"`(\w+/[\w/.]+)`", (ROOT / "docs" / "tour.md").read_text("utf-8"))
    assert len(paths) > 20
    assert not [path for path in paths if not (ROOT / "src" / path).exists()]


def test_a_command_prints_what_its_example_shows(run):
    examples = re.findall(
        r"```console\n\$ (.*)\n([^`]*)```", (ROOT / "docs" / "analysis.md").read_text("utf-8")
    )
    assert examples
    for command, shown in examples:
        printed = run(*shlex.split(command)).stdout
        assert doctest.OutputChecker().check_output(shown + "...", printed, doctest.ELLIPSIS), (
            printed
        )
