"""help() on a public name is enough to use it."""

import dataclasses
import doctest
import importlib
import inspect
import re

import numpy as np
import pytest

import dramaha_fast as df

MODULES = ["", ".play.bots", ".reference", ".pokerkit", ".pettingzoo"]
MADE_FOR_CALLERS = [df.Policy, df.Seen, df.Strategy]  # whose docstrings say where to get one


def public_names():
    """Every public function and class, and the methods that this package gives those."""
    for path in MODULES:
        module = importlib.import_module(f"dramaha_fast{path}")
        for name in module.__all__:
            if inspect.ismodule(item := getattr(module, name)):
                continue
            yield pytest.param(item, id=f"{path}.{name}")
            for method in vars(item) if inspect.isclass(item) else ():
                member = getattr(item, method, None)
                inherited = any(hasattr(base, method) for base in item.__mro__[1:])
                if (
                    inspect.isroutine(member)
                    and callable(member)
                    and not method.startswith("_")
                    and not inherited
                ):
                    yield pytest.param(member, id=f"{path}.{name}.{method}")


def parameters(item):
    if dataclasses.is_dataclass(item):
        inherited = {
            name for base in item.__mro__[1:] for name in vars(base).get("__annotations__", ())
        }
        return [field.name for field in dataclasses.fields(item) if field.name not in inherited]
    if inspect.isclass(item) and (item in MADE_FOR_CALLERS or "__init__" not in vars(item)):
        return []
    return [name for name in inspect.signature(item).parameters if name != "self"]


@pytest.mark.parametrize("item", list(public_names()))
def test_the_docstring_names_every_parameter_and_its_example_runs(item):
    text = inspect.getdoc(item)
    named = " ".join(re.findall(r"(?m)^    ([*\w, ]+): ", text))
    for name in parameters(item):
        assert name.startswith("_") or re.search(rf"\b{name}\b", named), name
    if inspect.isroutine(item) and inspect.signature(item).return_annotation is not None:
        assert "Returns:" in text
    test = doctest.DocTestParser().get_doctest(text, {"df": df, "np": np}, "help", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
    assert attempted
    assert not failed
