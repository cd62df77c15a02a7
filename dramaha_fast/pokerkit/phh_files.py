"""Files of many hand histories. In a .phhs file, each hand's fields stand under a [heading]."""

import itertools
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from .._files import PathLike, write_whole
from ..errors import DramahaError, check_ordered, quoted
from ..play import MatchResult
from ..rankings import Ranking
from .phh_matches import histories_of
from .phh_reading import KEY, MAX_TEXT, blaming, check_ranking, parse, play_history
from .phh_writing import to_phh
from .state import DramahaState

_HEADING = re.compile(rf"[ \t]*+\[[ \t]*+({KEY})[ \t]*+\][ \t]*+(?:#.*)?\s*+".encode())
_BOM = "\ufeff".encode()
MOST_FALSE_HEADINGS = 20  # lines within a text or a list that look like one. Each costs a parse


def read_phh(path: PathLike, *, ranking: Ranking | None = None) -> Iterator[DramahaState]:
    """Plays each hand of a `.phh` or `.phhs` file in turn, as `from_phh` does.

    Only one hand is in memory at a time, so the file may be of any size.

    Args:
        path: A file in UTF-8, with one hand, or with each under a heading such as `[1]`. A hand
            takes at most a million bytes.
        ranking: The house ranking, if the hands name one.

    Returns:
        An iterator of states. The file is opened when the first is asked for.

    Raises:
        DramahaError: As for `from_phh`, once that hand is reached. The message names the hand's
            heading and line.
        OSError: The file cannot be read.

    Example:
        >>> import pathlib, tempfile
        >>> from dramaha_fast.pokerkit import create_state, read_phh, write_phh
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "friday.phhs")
        ...     write_phh([create_state("2-7"), create_state("sviten")], path)
        ...     [state.game.name for state in read_phh(path)]
        ['2-7', 'sviten']
    """
    check_ranking(ranking)
    return (state for state, _ in read_with_fields(os.fspath(path), ranking))


def read_with_fields(
    path: str, ranking: Ranking | None
) -> Iterator[tuple[DramahaState, dict[str, Any]]]:
    with open(path, "rb") as file:
        for place, fields in _read_hands(file, os.path.basename(os.fsdecode(path))):
            with blaming(place):
                state = play_history(fields, ranking)
            yield state, fields


def _read_hands(file: BinaryIO, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each hand's fields, and where they are."""
    text, first_line, heading, false_headings = bytearray(), 1, None, 0
    is_one_hand = False

    def place() -> str:
        hand = f", hand {quoted(heading)} at line {first_line:,}" if heading is not None else ""
        return quoted(name) + hand

    lines = iter(lambda: file.readline(MAX_TEXT + 1), b"")
    for number, line in enumerate(itertools.chain(lines, [b""]), start=1):
        line = line.removeprefix(_BOM)  # which files that were joined have in the middle too
        found = None if is_one_hand else _HEADING.fullmatch(line)
        if found or not line:
            with blaming(place()):
                may_go_on = bool(found) and false_headings < MOST_FALSE_HEADINGS
                tables = _parse_part(text, first_line, may_go_on)
            if tables is None:
                false_headings += 1
            elif heading is None and tables:
                is_one_hand = True  # whose own tables, such as [_dramaha], have headings too
                if not line:
                    yield place(), tables
            else:
                yield from ((place(), fields) for fields in tables.values())
                if found:
                    text, first_line, false_headings = bytearray(), number, 0
                    heading = found[1].decode(errors="replace").strip("'\"")
                elif heading is None and not _holds_many(name):
                    raise DramahaError(f"{place()}: the hand history is empty")
        text += line
        if len(text) > MAX_TEXT:
            raise DramahaError(f"{place()}: a hand takes at most {MAX_TEXT:,} bytes")


def _parse_part(text: bytearray, first_line: int, may_go_on: bool) -> dict[str, Any] | None:
    """None if it stops within a text or a list, and may go on."""
    try:
        return parse(text.decode())
    except UnicodeDecodeError as error:
        line = first_line + text.count(b"\n", 0, error.start)
        raise DramahaError(f"line {line:,} is not UTF-8, as PHH must be: save it as that") from None
    except DramahaError as error:
        if may_go_on and str(error).endswith("(at end of document)"):
            return None
        # tomllib counts lines from the start of this part.
        message = re.sub(
            r"(?<=\(at line )\d+", lambda line: f"{first_line + int(line[0]) - 1:,}", str(error)
        )
        raise DramahaError(message) from None


def _holds_many(path: PathLike) -> bool:
    return not os.fsdecode(path).lower().endswith(".phh")


def write_phh(hands: Iterable[DramahaState] | DramahaState | MatchResult, path: PathLike) -> None:
    """Writes hands to a file that `read_phh` reads. The file is written whole, or not at all.

    Each hand stands under its number, from `[1]`, unless it is the only one in a `.phh` file. A
    match's hands also have the bots' names as `players`.

    Args:
        hands: States, in a list or a generator, or the result of a `match` with `record=True`.
        path: The file, which is replaced if it exists. One with many hands should end in `.phhs`.

    Raises:
        DramahaError: The match was not recorded.
        TypeError: A hand is not a Dramaha state.
        OSError: The file cannot be written.

    Example:
        >>> import pathlib, tempfile
        >>> from dramaha_fast.pokerkit import read_phh, write_phh
        >>> result = df.match([df.bots.random] * 2, "2-7", df.Betting(), 20, seed=1, record=True)
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     write_phh(result, path := pathlib.Path(folder, "match.phhs"))
        ...     [state.payoffs for state in read_phh(path)] == result.record.payoffs.tolist()
        True
    """
    histories = _histories(hands)
    with write_whole(path) as file:
        first = list(itertools.islice(histories, 2))
        if len(first) == 1 and not _holds_many(path):
            file.write(first[0].encode())
            return
        for number, history in enumerate(itertools.chain(first, histories), start=1):
            file.write(f"[{number}]\n{history}\n".encode())


def _histories(hands: Any) -> Iterator[str]:
    if isinstance(hands, MatchResult):
        if hands.record is None:
            raise DramahaError("this match kept no hands: play it with record=True")
        return histories_of(hands.record, hands.names)
    check_ordered(hands, "hands")
    if isinstance(hands, DramahaState):
        hands = [hands]
    if not isinstance(hands, Iterable) or isinstance(hands, str | bytes):
        raise TypeError(f"hands must be states, or the result of a match, not {quoted(hands)}")
    return map(to_phh, hands)
