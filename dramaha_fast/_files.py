"""Writes every file that this package saves: whole, or not at all."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterator
from typing import BinaryIO, TypeAlias

from .errors import DramahaError, quoted

PathLike: TypeAlias = str | os.PathLike[str]


class NotAFileError(DramahaError, OSError):
    """A path to a folder or a device, which no file can replace."""


@contextlib.contextmanager
def write_whole(path: PathLike, replace: bool = True) -> Iterator[BinaryIO]:
    """A new file, which takes the path and any old file's mode only once the block has ended."""
    with _draft(path) as (file, draft, target):
        yield file
        file.flush()
        os.fsync(file.fileno())
        if not os.path.exists(draft):  # with `src_dir_fd`, Python follows the link in /proc
            os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
        file.close()  # Windows renames no open file
        if not replace and os.path.exists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        os.replace(draft, target)


def check_writable(path: PathLike) -> None:
    """Raises what `write_whole` would, and writes nothing."""
    with _draft(path):
        pass


@contextlib.contextmanager
def _draft(path: PathLike) -> Iterator[tuple[BinaryIO, str, str]]:
    """An empty file beside the target, the name that it has or may be given, and the target."""
    name, target = os.fspath(path), os.path.realpath(path)
    try:
        mode = os.stat(name).st_mode
    except FileNotFoundError:
        mode = None
    if os.path.basename(name) in ("", ".") or (mode and not stat.S_ISREG(mode)):
        raise NotAFileError(f"cannot save to {quoted(name)}: it is a folder, or not a plain file")
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.partial")
    try:
        if mode and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with open(draft, "xb", opener=_open_unnamed) as file:
            if mode:
                os.chmod(draft if os.path.exists(draft) else file.fileno(), stat.S_IMODE(mode))
            yield file, draft, target
    except OSError as error:
        error.filename, error.filename2 = name, None  # the caller has never heard of the draft
        raise
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)


def _open_unnamed(draft: str, flags: int) -> int:
    """Linux can leave a file without a name, so that even a kill leaves nothing behind."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with contextlib.suppress(OSError):  # not every file system can
            return os.open(os.path.dirname(draft), os.O_TMPFILE | os.O_WRONLY, 0o666)
    return os.open(draft, flags, 0o666)
