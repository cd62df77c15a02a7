"""Each folder uses only those below it, in C and in Python."""

import ast
import graphlib
import re
import shutil
import subprocess

import pytest
from support import HERE

import dramaha_fast as df

CSRC, PACKAGE = HERE.parent / "csrc", HERE.parent / "dramaha_fast"

# Lowest first. The files directly in csrc/ only gather the folders for the compiler.
C_FOLDERS = [
    "base",
    "simd",
    "rank",
    "index",
    "vectors",
    "strength",
    "game",
    "equity",
    "solver",
    "python",
]
LAYERS = ["plumbing", "_native", "core", "vectors", "strengths", "ranges", "odds", "play", "solver"]
LAYERS += ["edges", "the package"]
PLUMBING = ["errors", "_cache", "_machine", "_old_names"]  # which knows nothing of poker
EDGES = ["cli", "pokerkit", "pettingzoo", "arena", "_numba"]

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


def compile_c(source):
    command = ["cc", "-std=c11", "-Wall", "-Werror", "-Wno-unused", "-fsyntax-only", f"-I{CSRC}"]
    return subprocess.run([*command, "-xc", "-"], input=source, capture_output=True, text=True)


def test_includes_point_down():
    assert {path.name for path in CSRC.iterdir() if path.is_dir()} == set(C_FOLDERS)
    for path in CSRC.glob("*/*.[ch]"):
        allowed = ["dramaha.h", *C_FOLDERS[: C_FOLDERS.index(path.parent.name) + 1]]
        for name in re.findall(r'#include "(.*)"', path.read_text(encoding="utf-8")):
            assert name.split("/")[0] in allowed, f"{path} includes {name}"


@needs_compiler
def test_every_header_compiles_alone():
    for path in CSRC.rglob("*.h"):
        found = compile_c(f'#include "{path.relative_to(CSRC).as_posix()}"').stderr
        # A header may leave some of its functions for the including file to define.
        assert not re.search(r"error: (?!.*(never|not) defined)", found), path


@needs_compiler
def test_a_vector_that_would_count_wrongly_does_not_compile():
    layer = (CSRC / "simd" / "portable.h").read_text(encoding="utf-8")
    wide = layer.replace("BIT_WORDS = 1", "BIT_WORDS = 8")
    assert "span two bit strings" in compile_c(f'{wide}#include "vectors/scenarios.h"').stderr


def imports():
    """For each import within the package: the importer's path, and the imported name's."""
    for path in PACKAGE.rglob("*.py"):
        module = path.relative_to(PACKAGE).with_suffix("").parts
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for node in ast.walk(tree):
            if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
                node.body = []  # for annotations only, and never run
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = module[: -node.level] + tuple(
                    node.module.split(".") if node.module else ()
                )
                yield from ((module, (*source, alias.name)) for alias in node.names)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                assert "dramaha_fast" not in ast.unparse(node), f"{path}: use a relative import"


def layer_of(path):
    if path[0] in ("__init__", "__main__"):
        return "the package"
    if path[0] in PLUMBING:
        return "plumbing"
    if path[0] in EDGES:
        return "edges"
    if path[0] == "_binding":
        return "_native"
    return path[0] if path[0] in (*LAYERS, "reference") else "core"


def test_imports_point_down():
    for module, name in imports():
        importer, imported = layer_of(module), layer_of(name)
        if importer == "reference":
            assert imported in ("reference", "core", "plumbing"), (module, name)
        elif imported == "reference":
            assert importer == "the package", (module, name)
        else:
            assert LAYERS.index(imported) <= LAYERS.index(importer), (module, name)


def test_no_folder_uses_the_private_parts_of_another():
    for module, name in imports():
        if name[0] != module[0]:
            private = [part for part in name[1:] if part.startswith("_")]
            assert not private, (module, name)


def test_only_one_folder_talks_to_c():
    for module, name in imports():
        if name[0] == "_binding" or name[-1] in ("ffi", "lib", "pointer"):
            assert module[0] == "_native", (module, name)


def test_type_checkers_see_every_public_name():
    """Most are loaded on first use, so only the imports under TYPE_CHECKING show them."""
    tree = ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8"))
    imported = {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    assert not set(df.__all__) - imported


def test_no_modules_import_each_other():
    uses = {}
    for module, name in imports():
        for used in (name, name[:-1]):
            if used and PACKAGE.joinpath(*used).with_suffix(".py").exists():
                uses.setdefault(module, set()).add(used)
    graphlib.TopologicalSorter(uses).prepare()  # raises CycleError
