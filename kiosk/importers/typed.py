"""Cuts a gear list, as people type or paste it, into phrases."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from kiosk.importers.phrase import COUNT, NUMBER, Line, is_known, is_only_a_measure, read_money, read_phrase
from kiosk.importers.text import BadInput, tidy
from rules.gear import Gear, added

MOST_LINES = 2000
LONGEST_LINE = 2000
MOST_CHARACTERS = 200_000

_BULLET = re.compile(r"^(?:(?:[-–—*•·◦▪‣●○☐☑✓✔>]|\+(?= \D)|\d{1,3}[.)](?= )|\[[ xX]?\]) ?)+")
_TITLES = (
    r"(?:(?:my|starting|other|magic|magical|\w+'s) )?"
    r"(?:gear|equipment|inventory|items|weapons?|armou?r|tools|loot|treasure|money|coins|currency|wealth|misc|"
    r"other|worn|carried|equipped|consumables|ammo|ammunition|supplies|possessions|valuables)(?: list)?"
)
_HEADING = re.compile(
    rf"#+ .*|(?:weapons|gear|equipment|inventory|items)|{_TITLES} ?:|[-=_|:+ ]+", re.IGNORECASE
)
_LEADING_TITLE = re.compile(rf"^{_TITLES} ?:(?! ?{NUMBER}$) ?", re.IGNORECASE)
# Brackets and numbers come first, so that a separator inside one is passed over.
_SEPARATORS = re.compile(
    rf"\([^()]*\)|\[[^\[\]]*\]|{NUMBER}"
    r"|(?P<hard>;|[•·]|, ?(?:and |& )?)|(?P<both> (?:and|&|plus|\+(?! [1-5]\b(?! \w))) )"
    r"|(?P<holding> (?:with|containing|holding|of(?= \d)) |: (?!\d+$))",
    re.IGNORECASE,
)
_NAME_COLUMNS = {"item", "items", "name", "item name", "gear", "equipment", "thing", "description"}
_COUNT_COLUMNS = {"qty", "quantity", "count", "amount", "number", "no", "#"}
_OTHER_COLUMNS = {"price", "cost", "value", "weight", "wt", "notes", "slots", "total"}


@dataclass(frozen=True)
class _Columns:
    delimiter: str
    name: int
    count: int | None


def read_list(text: str) -> list[Line]:
    """Every line of the text is accounted for, in order."""
    rows = text.strip().splitlines()
    if len(rows) > MOST_LINES:
        raise BadInput(
            f"The list has {len(rows):,} lines, and {MOST_LINES:,} is the most that is read at once."
        )
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"The list is over {MOST_CHARACTERS:,} characters long. Add it in parts.")
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_LINE:
            raise BadInput(
                f"Line {number} of the list is over {LONGEST_LINE:,} characters long. Break it up."
            )
    lines = list(islice(_lines(rows), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise BadInput(f"The list names over {MOST_LINES:,} things, which is the most that is read at once.")
    return lines


def gear_of(lines: Iterable[Line]) -> Gear:
    return added((), (item for line in lines for item in line.items))


def coins_of(lines: Iterable[Line]) -> int:
    return sum(line.coins for line in lines)


def _lines(rows: list[str]) -> Iterator[Line]:
    columns = None
    for row in rows:
        typed = tidy(row)
        text = _BULLET.sub("", typed.replace("**", "")).strip()
        if not re.search(r"[^-=_|:+,; ]", text):
            continue  # a blank, a rule or an empty row says nothing
        if header := _header(row):
            columns = header
        if header or _HEADING.fullmatch(text):
            yield Line(typed, note="A heading")
        elif phrase := _table_row(row, columns):
            yield read_phrase(phrase)
        else:
            yield from map(read_phrase, _phrases(_LEADING_TITLE.sub("", text)))


def _cells(row: str, delimiter: str) -> list[str]:
    row = row.strip().strip("|") if delimiter == "|" else row
    return [tidy(cell).strip("*") for cell in next(csv.reader([row], delimiter=delimiter))]


def _header(row: str) -> _Columns | None:
    for delimiter in "|\t;,":
        if delimiter not in row:
            continue
        titles = [re.sub(r" ?\(.*", "", cell.lower()).strip(".:") for cell in _cells(row, delimiter)]
        names = [place for place, title in enumerate(titles) if title in _NAME_COLUMNS]
        counts = [place for place, title in enumerate(titles) if title in _COUNT_COLUMNS]
        if names and (counts or _OTHER_COLUMNS & set(titles) or delimiter == "|"):
            # Beside a "Qty", a "#" numbers the rows.
            return _Columns(delimiter, names[0], counts[-1] if counts else None)
    return None


def _table_row(row: str, columns: _Columns | None) -> str | None:
    """A table's row as a phrase. Its prices and weights are not the character's money."""
    if columns and columns.delimiter in row:
        cells = dict(enumerate(_cells(row, columns.delimiter)))
        name, count = (
            cells.get(columns.name, ""),
            "" if columns.count is None else cells.get(columns.count, ""),
        )
    elif row.lstrip().startswith("|") or "\t" in _BULLET.sub("", row.strip().replace("\t", " \t", 1)).strip():
        found = [cell for cell in _cells(row, "|" if row.lstrip().startswith("|") else "\t") if cell]
        names = [cell for cell in found if not is_only_a_measure(cell) and read_money(cell) is None]
        if not names or sum(map(is_known, names)) > 1:
            return None
        name, count = names[0], next((cell for cell in found if re.fullmatch(rf"x?{NUMBER}", cell)), "")
    else:
        return None
    if not name or not count:
        return name or None
    return (
        f"{name} x{count.lstrip('x× ')}" if re.fullmatch(rf"[x× ]*{NUMBER}", count) else f"{name} ({count})"
    )


def _phrases(text: str) -> Iterator[str]:
    cuts = [found for found in _SEPARATORS.finditer(text) if found.lastgroup]
    starts = [0, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), len(text)]

    def span(first: int, last: int) -> str:
        return text[starts[first] : ends[last]].strip(" ,;").removesuffix(".")

    def belongs(first: int, piece: int) -> bool:
        """Whether the piece goes on with the phrase that began at `first`."""
        before, after, cut = span(first, piece - 1), span(piece, piece), cuts[piece - 1]
        if (
            not before
            or not after
            or cut[0] == ";"
            or (read_money(after) is not None and cut.lastgroup == "hard")
        ):
            return False
        if is_only_a_measure(after) or (re.match(r"worth\b", after) and not is_known(after)):
            return True
        # "Crossbow, Light" is one thing, but "crossbow, bolts" is two.
        if is_known(span(first, piece)) and not (is_known(before) and is_known(after)):
            return read_money(after) is None or cut[0] == ": "
        if cut.lastgroup == "both":
            return not (is_known(before) or is_known(after) or re.match(COUNT, after, re.IGNORECASE))
        if cut[0] == ": " and read_money(after) is not None:
            return not re.search(r"pouch|purse", before, re.IGNORECASE)
        return cut.lastgroup == "holding" and not (is_known(after) and (is_known(before) or cut[0] != " of "))

    first = 0
    for piece in range(1, len(starts) + 1):
        if piece == len(starts) or not belongs(first, piece):
            if phrase := span(first, piece - 1):
                yield phrase
            first = piece
