"""Runs each page's examples, in order and in one namespace."""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest
from support import HERE

from dramaha_fast.cli import main

ROOT = HERE.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for the files that they write
    names = {"__name__": "example"}
    for language, code in blocks(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert not doctest.DocTestRunner(verbose=False).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            command, *shown = code.splitlines()
            assert main(shlex.split(command)[2:]) == 0
            assert [line.rstrip() for line in capsys.readouterr().out.splitlines()] == shown


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        headings = re.findall("(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_readmes_first_command(capsys):
    install, showdown = blocks(ROOT / "README.md")[0][1].split("&&")
    assert install.startswith("pip install")
    assert main(shlex.split(showdown)[1:]) == 0
    assert "draw half: seat 0\nOmaha half: seat 1" in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_example(tmp_path):
    shutil.copytree(ROOT / "csrc", tmp_path / "csrc")
    shutil.copytree(HERE / "c", tmp_path / "tests" / "c")
    (command,) = (code for _, code in blocks(DOCS / "integrating.md") if code.startswith("cc "))
    command = command.replace("-O3", "-O0")  # a tenth of the time. CI builds it optimised
    printed = subprocess.check_output(command, shell=True, cwd=tmp_path, text=True)
    assert printed == "draw half: seat 0, Omaha half: seat 1\n"
