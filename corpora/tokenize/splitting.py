"""Cutting lines at blanks and numbering the pieces, with no Python object for a piece that recurs."""

from collections.abc import Sequence

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from corpora.text import Column, Text

_BLANKS = np.isin(np.arange(256), list(b" \t\r\n"))


def split_lines(lines: Sequence[str]) -> Text:
    """Split each line at spaces, tabs and line ends, but not at no-break spaces, as other aligners do."""
    encoded = [line.encode(errors="surrogatepass") for line in lines]
    data, bounds = b"".join(encoded), offsets_of(list(map(len, encoded)))
    room = (len(data) + len(lines)) // 2 + 1  # pages that are never written take no memory
    ids, spans, offsets = np.empty(room, np.int32), np.empty((room, 2), np.int64), np.zeros_like(bounds)
    count = _number_pieces(np.frombuffer(data, np.uint8), bounds, offsets, ids, spans)
    vocabulary = (data[start:end].decode(errors="surrogatepass") for start, end in spans[:count].tolist())
    return Text(offsets, Column(ids[: offsets[-1]].copy(), tuple(vocabulary)))


@kernel
def _slot(data: Array, start: int, end: int, table: Array, spans: Array) -> int:
    """Where the hash table has the number of this piece, or else a free place."""
    value = 0x811C9DC5  # FNV-1a
    for k in range(start, end):
        value = (value ^ data[k]) * 0x01000193
    slot = (value ^ value >> 32) & (len(table) - 1)
    while table[slot] >= 0:
        other, same = spans[table[slot], 0], 0
        if spans[table[slot], 1] - other == end - start:
            while start + same < end and data[start + same] == data[other + same]:
                same += 1
            if start + same == end:
                break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _number_pieces(data: Array, bounds: Array, offsets: Array, ids: Array, spans: Array) -> int:
    """Fill in the lines' offsets, each piece's number, and where each number first stands."""
    table, size, count = np.full(1 << 10, -1), 0, 0
    for line in range(len(bounds) - 1):
        start = bounds[line]
        while start < bounds[line + 1]:
            end = start
            while end < bounds[line + 1] and not _BLANKS[data[end]]:
                end += 1
            if start < end:
                slot = _slot(data, start, end, table, spans)
                if table[slot] < 0:
                    table[slot], spans[count, 0], spans[count, 1] = count, start, end
                    count += 1
                ids[size] = table[slot]
                size += 1
            if 2 * count > len(table):
                table = np.full(4 * len(table), -1)
                for known in range(count):
                    table[_slot(data, spans[known, 0], spans[known, 1], table, spans)] = known
            start = end + 1
        offsets[line + 1] = size
    return count
