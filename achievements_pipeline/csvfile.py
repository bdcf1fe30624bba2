"""Reads a CSV file as people and spreadsheets save it. All of our CSV input comes through here."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeVar

from achievements_pipeline.decoding import Warn, decode_file
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.names import fold
from achievements_pipeline.text import printable

MAX_FILE_BYTES = 20_000_000
MAX_FIELD_LENGTH = 2_000
MAX_ROWS_ABOVE_HEADER = 50
MAX_LINES = 1_100_000
"""A little more than a spreadsheet has."""
_SEPARATORS = ",;\t|"
_MOST_COLUMNS = 20_000
_MOST_FAULTS = 20
_MAIN_WORD = re.compile(r"(?:\w+ )??(\w+)(?: s)?(?:(?: full)? names?| of .*)?")

T = TypeVar("T")
R = TypeVar("R")

Headings = Mapping[str, Sequence[str]]
"""For each column, the other headings that it may go by."""


@dataclass(frozen=True)
class Record:
    """One row, with the cells of the known columns that the file has."""

    path: Path
    line: int
    cells: Mapping[str, str]
    typed: Mapping[str, str] = field(default_factory=dict)
    """The same cells with their line ends, and not yet safe to show."""
    fault: str = ""
    """What is wrong with the row as a whole."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, cause_and_cure: str) -> PipelineError:
        """Build the error for a fault in this row."""
        return PipelineError(f"{self.path}, line {self.line}: {cause_and_cure}")

    def required(self, column: str) -> str:
        """Return a cell that must not be empty."""
        if self.fault:
            raise self.error(self.fault)
        if not self[column]:
            raise self.error(f"the {column} is empty; fill it in, or delete the row.")
        return self[column]


def read_csv(
    path: Path,
    required: Headings,
    optional: Headings | None = None,
    *,
    encoding: str = "",
    warn: Warn | None = None,
    with_faulty: bool = False,
) -> list[Record]:
    """Read the rows under the header, whatever the separator, letter case, title rows or empty rows.

    `with_faulty` leaves a row that is wrong to `Record.required`, so that it is named along with the others.
    """
    lines = _lines(path, encoding, warn)
    known = {
        _heading(word): column
        for column, others in {**required, **(optional or {})}.items()
        for word in (column, *others)
    }
    best: tuple[int, set[str]] = (1, set())
    for separator in _SEPARATORS:
        for line, cells in islice(_rows(path, lines, separator, strict=False), MAX_ROWS_ABOVE_HEADER):
            headings = known | _longer_headings(cells[:_MOST_COLUMNS], known, required)
            columns = {headings[word] for word in map(_heading, cells[:_MOST_COLUMNS]) if word in headings}
            if columns >= required.keys():
                records = _records(path, _rows(path, lines, separator, strict=True), line, headings)
                read_each(
                    [each for each in records if each.fault and not with_faulty],
                    lambda each: each.required(""),
                )
                return records
            best = max(best, (line, columns), key=lambda found: len(found[1]))
    lacking = ", ".join(column for column in required if column not in best[1])
    raise PipelineError(
        f"{path}, line {best[0]}: the header lacks {lacking}; it needs the columns {', '.join(required)}, "
        "so give them these headings."
    )


def read_each(rows: Iterable[T], read: Callable[[T], R]) -> list[R]:
    """Read every row, or raise one error for all that are wrong, so that a file is mended in one go."""
    found, faults = [], []
    for row in rows:
        try:
            found.append(read(row))
        except PipelineError as error:
            faults.append(str(error))
        if len(faults) > _MOST_FAULTS:
            faults[-1] = "More rows are wrong."
            break
    if faults:
        raise PipelineError("\n".join(faults))
    return found


def _heading(cell: str) -> str:
    return fold(printable(cell[:100])).replace(" ", "")


def _longer_headings(cells: Sequence[str], known: Mapping[str, str], wanted: Headings) -> dict[str, str]:
    """Take "Session Title" for the title, where no other heading is about one, and none is just that."""
    plain = {known.get(_heading(cell)) for cell in cells}
    about = {
        _heading(cell): known.get(found[1])
        for cell in cells
        if (found := _MAIN_WORD.fullmatch(fold(cell[:100]))) and _heading(cell) not in known
    }
    columns = Counter(about.values())
    return {
        word: column
        for word, column in about.items()
        if column in wanted and column not in plain and columns[column] == 1 and column
    }


def _lines(path: Path, encoding: str, warn: Warn | None) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PipelineError(f"Cannot read {path} ({error.strerror}); check its path.") from None
    if len(data) > MAX_FILE_BYTES:
        raise PipelineError(f"{path} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB; check its path.")
    if data.startswith(b"PK\x03\x04"):
        raise PipelineError(f"{path} is a workbook or an archive; save it as CSV.")
    text = decode_file(data, path, encoding, warn).rstrip(f"{_SEPARATORS} \r\n")
    if max(map(text.count, "\r\n")) > MAX_LINES:
        raise PipelineError(f"{path} is over the limit of {MAX_LINES:,} lines; delete its empty rows.")
    return [line.rstrip(" \n") + "\n" for line in io.StringIO(text, newline=None)]


def _rows(path: Path, lines: list[str], separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))  # a column that we ignore has no limit
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise Record(path, line, {}).error(
                f"the row is not valid CSV ({error}); check its quotes."
            ) from None


def _records(
    path: Path, rows: Iterator[tuple[int, list[str]]], header_line: int, headings: Mapping[str, str]
) -> list[Record]:
    header = next(cells for line, cells in rows if line >= header_line)
    positions = _positions(Record(path, header_line, {}), header[:_MOST_COLUMNS], headings)

    def read(row: tuple[int, list[str]]) -> Record:
        line, cells = row
        typed = {column: cells[n] if n < len(cells) else "" for column, n in positions.items()}
        tidied, fault = {column: printable(cell) for column, cell in typed.items()}, ""
        if "".join(cells[len(header) :]).strip():
            fault = "the row has more cells than the header; put quotes around text with a separator."
        elif any(len(cell) > MAX_FIELD_LENGTH for cell in tidied.values()):
            fault = f"a cell is over the limit of {MAX_FIELD_LENGTH:,} characters; shorten it."
        return Record(path, line, {} if fault else tidied, typed, fault)

    # Two exports may be pasted one under the other.
    titles = {column: printable(header[n]) for column, n in positions.items()}
    return [record for record in map(read, rows) if record.cells != titles]


def _positions(header_row: Record, header: Sequence[str], headings: Mapping[str, str]) -> dict[str, int]:
    """Find each column. Its own name wins over the others, and these win in the order given."""
    words = [_heading(cell) for cell in header]
    positions: dict[str, int] = {}
    for word, column in headings.items():
        if word in words and column not in positions:
            if words.count(word) > 1:
                raise header_row.error(
                    f"two columns are called {printable(header[words.index(word)])}; rename one."
                )
            positions[column] = words.index(word)
    return positions
