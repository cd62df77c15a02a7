"""The files that commands read, and those that hold their work."""

import contextlib
import os
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from .._array_files import ArrayFile
from .._files import check_writable
from ..errors import DramahaError, quoted
from ..solver import Solution, Strategy


@contextlib.contextmanager
def file_errors(verb: str, path: str) -> Iterator[None]:
    try:
        yield
    except DramahaError:
        raise
    except OSError as error:
        raise DramahaError(f"cannot {verb} {quoted(path)}: {error.strerror or error}") from None


def load_strategy(path: str) -> Strategy:
    with file_errors("read the strategy", path):
        return Strategy.load(path)


def load_solved(path: str) -> Strategy | Solution:
    """By what the file says that it holds. A damaged one goes by its name."""
    try:
        with zipfile.ZipFile(path) as archive:
            kind = str(ArrayFile(archive).fields["kind"])
    except Exception:  # whatever is wrong, loading will name it
        kind = path.lower()
    if not kind.endswith("solution"):
        return load_strategy(path)
    with file_errors("read the solution", path):
        return Solution.load(path)


class Output:
    """Where minutes of work are to go. A bad place is refused at once, and a file is replaced only
    if -o named it and it was there at the start."""

    def __init__(self, named: str | None, stem: str, kind: str) -> None:
        self._stem, self._kind = stem, kind
        self.path = path = f"{stem}.{kind}" if named is None else named
        self._is_replacing = os.path.exists(path)
        if self._is_replacing and named is None:
            raise DramahaError(f"{path} exists: replace it with -o {path}, or name another file")
        with file_errors("write", path):
            check_writable(path)

    def save(self, write: Callable[[str, bool], None], seed: int) -> None:
        """`write` takes a path, and whether it may replace a file. If that fails after all, the
        work is kept under another name."""
        try:
            write(self.path, self._is_replacing)
            return
        except OSError as error:
            problem = f"cannot write {quoted(self.path)}: {error.strerror or error}"
        name = f"{self._stem}-{os.urandom(4).hex()}.{self._kind}"
        for folder in (Path(self.path).parent, Path(), Path(tempfile.gettempdir())):
            with contextlib.suppress(OSError):
                write(spare := str(folder / name), False)
                raise DramahaError(f"{problem}. The {self._kind} is saved as {spare!r} instead")
        raise DramahaError(f"{problem}, nor anywhere else. Solve it again with --seed {seed}")
