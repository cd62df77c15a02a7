"""Files of named arrays, for policies and whatever else is saved without pickle.

A file is a zip archive, as `numpy.savez` writes and `numpy.load` reads. It has one `.npy` member
for each array, and `header.json` with the kind of thing, its format version and its small fields.

A reader asks for each array by dtype and shape, so no file decides how much memory is used. That
is why `numpy.load` is not called on the whole: it trusts each member's own shape.
"""

import contextlib
import io
import json
import os
import tokenize
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

from ._files import PathLike, write_whole
from .errors import DramahaError, quoted
from .games import RULE_VALUES, Game
from .rankings import HANDS, Ranking

Arrays: TypeAlias = dict[str, NDArray[Any]]

HEADER = "header.json"
MAX_HEADER_BYTES = 1 << 20
MAX_DEFLATED_BYTES = 1 << 26  # larger arrays would take many seconds, and are stored as they are

# What zipfile, json and NumPy raise for bytes that they cannot follow, and a reader for fields
# that are missing or of the wrong type. RuntimeError covers encryption and deep nesting.
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    tokenize.TokenError,
    EOFError,
    KeyError,
    OverflowError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
)


def write_arrays(
    path: PathLike,
    kind: str,
    version: int,
    fields: Mapping[str, Any],
    arrays: Arrays,
    replace: bool = True,
) -> None:
    with write_whole(path, replace) as file:
        write_archive(file, kind, version, fields, arrays)


def write_archive(
    file: BinaryIO, kind: str, version: int, fields: Mapping[str, Any], arrays: Arrays
) -> None:
    own_fields = {"kind": f"dramaha_fast {kind}", "version": version, "arrays": list(arrays)}
    header = json.dumps({**own_fields, **fields})
    if len(header) > MAX_HEADER_BYTES:
        raise DramahaError(f"this {kind}'s names are too long to save")
    with zipfile.ZipFile(file, "w", compresslevel=1) as archive:
        archive.writestr(zipfile.ZipInfo(HEADER), header)
        for name, array in arrays.items():
            _write_array(archive, name, array)


def _write_array(archive: zipfile.ZipFile, name: str, array: NDArray[Any]) -> None:
    is_small = array.nbytes <= MAX_DEFLATED_BYTES
    archive.compression = zipfile.ZIP_DEFLATED if is_small else zipfile.ZIP_STORED
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        npy.write_array(member, np.ascontiguousarray(array), (1, 0), allow_pickle=False)


class ArrayFile:
    """An open file: its header's `fields`, and its arrays on request."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        if self._entry(HEADER).file_size > MAX_HEADER_BYTES:
            raise ValueError("its header is too large")
        with archive.open(HEADER) as member:
            self.fields: dict[str, Any] = json.loads(member.read(MAX_HEADER_BYTES))

    def __contains__(self, name: str) -> bool:
        return name in self.fields["arrays"]

    def array(self, name: str, dtype: DTypeLike, shape: tuple[int, ...]) -> NDArray[Any]:
        """Reads an array, which must be just as described."""
        with self._archive.open(self._entry(f"{name}.npy")) as member:
            if npy.read_magic(member) != (1, 0):
                raise ValueError(f"{name} has an unknown layout")
            found_shape, is_transposed, found_dtype = npy.read_array_header_1_0(member)
            if (found_shape, is_transposed, found_dtype) != (shape, False, np.dtype(dtype)):
                raise ValueError(
                    f"{name} should be {np.dtype(dtype)} of shape {shape}, "
                    f"and is {quoted(found_dtype)} of shape {quoted(found_shape)}"
                )
            member.seek(0)
            array: NDArray[Any] = npy.read_array(member, allow_pickle=False)
            if member.read(1):  # reaching the end also has zipfile verify its checksum
                raise ValueError(f"{name} is longer than its shape")
        return array

    def _entry(self, name: str) -> zipfile.ZipInfo:
        entry = self._archive.getinfo(name)
        is_usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not is_usual or not 0 <= entry.header_offset < self._archive.start_dir:
            raise ValueError(f"its entry for {name} is unreadable")
        return entry


@contextlib.contextmanager
def open_arrays(path: PathLike | io.BytesIO, kind: str, version: int) -> Iterator[ArrayFile]:
    """Opens a file of this kind, up to this version.

    The `with` block raises ValueError for any content that it finds wrong. That, like every other
    sign of damage, comes out as one DramahaError that names the file.
    """
    with path if isinstance(path, io.BytesIO) else Path(path).open("rb") as file:
        try:
            problem = f"is not a saved {kind}, or is cut short"
            opened = ArrayFile(zipfile.ZipFile(file))
            found_kind, found_version = opened.fields["kind"], opened.fields["version"]
            if found_kind != f"dramaha_fast {kind}":
                problem = f"is not a saved {kind}"
                raise ValueError(f"it holds a {quoted(found_kind)}")
            if found_version not in range(1, version + 1):
                problem = "needs a newer dramaha_fast"
                raise ValueError(f"its format is {quoted(found_version)}, and this reads {version}")
            problem = "is damaged"
            yield opened
        except _SIGNS_OF_DAMAGE as error:
            cause = str(error)[:200].encode("unicode_escape").decode()
            name = "this pickle" if isinstance(path, io.BytesIO) else quoted(os.fspath(path))
            raise DramahaError(f"{name} {problem} ({cause})") from error


def store_game(game: Game, arrays: Arrays) -> dict[str, Any]:
    """A game as a field of the header. A house ranking joins `arrays`."""
    stored = {"name": game.name, "rules": {rule: getattr(game, rule) for rule in RULE_VALUES}}
    if isinstance(game.ranking, Ranking):
        arrays["house_ranks"] = game.ranking.ranks
        return {**stored, "house_ranking": game.ranking.name}
    return {**stored, "ranking": game.ranking}


def load_game(stored: Mapping[str, Any], file: ArrayFile) -> Game:
    if not isinstance(stored["name"], str):
        raise ValueError("its game has no name")
    if "house_ranking" in stored:
        ranking = Ranking(stored["house_ranking"], file.array("house_ranks", np.uint16, (HANDS,)))
    else:
        ranking = stored["ranking"]
    return Game(stored["name"], ranking, **stored["rules"])
