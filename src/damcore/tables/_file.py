"""One table file, in either version of the format (docs/endgames.md)."""

import itertools
import os
import struct
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from damcore_support.catalogue import _

from .._core import core
from .._system.container import (
    CHECKSUM_BYTES,
    DamagedFileError,
    Header,
    header_bytes,
    opened,
    read_container,
    read_header,
    write_container,
)
from ..variants import Variant
from ._material import Material

FORMAT_VERSION = 2
KIND = "table"
PAGE_BLOCKS, MAX_BLOCK_BITS = core.TABLE_LIMITS["page_blocks"], core.TABLE_LIMITS["block_bits"]
CODES = core.TABLE_LIMITS["codes"]
PLAIN_ORDER = (0, 1, 2, 3)
_MOST_RUNS = PAGE_BLOCKS << MAX_BLOCK_BITS
_WORD, _TWO_WORDS = struct.Struct("<I"), struct.Struct("<2I")
_RAW_DEFLATE = -15

# A run of equal entries: the entry, and how many.
Code = tuple[int, int]


class Contents(NamedTuple):
    """What a builder has found."""

    material: Material
    order: Sequence[int]  # of the material's four sets in the index, the slowest first
    counts: list[int]  # of the positions with each entry
    block_bits: int
    codes: list[Code]
    pages: list[bytes]  # from `deflated`


def choose_codes(counts: list[int], block: int) -> list[Code]:
    """The runs that the 256 codes stand for. Each entry gets length 1, and common ones more."""
    weights = {entry: count**0.5 for entry, count in enumerate(counts) if count}
    spare, total = CODES - len(weights), sum(weights.values())
    return [
        (entry, length)
        for entry, weight in weights.items()
        for length in _lengths(1 + int(spare * weight / total), block)
    ]


def _lengths(count: int, block: int) -> list[int]:
    """From 1, in steps of one and then ever larger."""
    lengths = [1]
    longest = min(block, count**2)
    while len(lengths) < count and lengths[-1] < longest:
        growth = (longest / lengths[-1]) ** (1 / (count - len(lengths)))
        lengths.append(max(lengths[-1] + 1, round(lengths[-1] * growth)))
    return lengths


def deflated(runs: bytes) -> bytes:
    return zlib.compress(runs, wbits=_RAW_DEFLATE)


def write_table(path: Path, variant: Variant, contents: Contents) -> None:
    material, order, counts, block_bits, codes, pages = contents
    won_in = [entry - 1 for entry in range(2, len(counts), 2) if counts[entry]]
    ends = list(itertools.accumulate((_WORD.size + len(page) for page in pages), initial=0))
    header = {
        "version": FORMAT_VERSION,
        "variant": variant.name,
        "material": material._asdict(),
        "distances": material.has_distances,
        "wins": sum(counts[2::2]),
        "draws": counts[0],
        "losses": sum(counts[1::2]),
        "longest_win": max(won_in) if won_in and material.has_distances else None,
        "entries": material.entries(variant),
        "order": [Material._fields[place] for place in order],
        "block_bits": block_bits,
        "codes": codes,
        "payload": {"offset_bytes": _WORD.size * (1 + len(ends)), "page_bytes": ends[-1]},
    }
    header_crc = zlib.crc32(header_bytes(KIND, header))
    checked = (_WORD.pack(zlib.crc32(page, header_crc ^ n)) + page for n, page in enumerate(pages))
    write_container(
        path, KIND, header, struct.pack(f"<{1 + len(ends)}I", header_crc, *ends), *checked
    )


class TableFile:
    """Opening it reads only the header. Every fault is a DamagedFileError.

    The file is opened anew for each page, which is verified on its own: so it may be replaced, cut
    short or removed at any time.
    """

    def __init__(self, path: Path, variant: Variant, material: Material) -> None:
        self.path = path
        self.header, line = read_header(path, KIND, FORMAT_VERSION)
        self._start, self._header_crc = len(line), zlib.crc32(line)
        self._is_paged = self.header["version"] > 1
        self._old_pages: list[tuple[int, int, int]] = []  # start, end and checksum
        try:
            self._describe(variant, material, self.header)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
            message = _("{path} is not a usable table: {error}", path=path, error=error)
            raise DamagedFileError(message) from None
        with opened(self.path, KIND) as file:
            if os.fstat(file.fileno()).st_size != self.size:
                raise self._damaged(_("it does not have the size that its header gives"))
            stated = _read(file, self._start, _WORD.size)
            if self._is_paged and stated != _WORD.pack(self._header_crc):
                raise self._damaged(_("the checksum of its header does not match"))

    def _describe(self, variant: Variant, material: Material, header: Header) -> None:
        if (Material(**header["material"]), header["variant"]) != (material, variant.name):
            raise ValueError(_("it is the table of other pieces"))
        self.distances, self.block_bits = bool(header["distances"]), header["block_bits"]
        self.codes: list[Code] = header["codes"]
        self.counts = {name: int(header[name]) for name in ("wins", "draws", "losses")}
        self.longest_win = header["longest_win"] and int(header["longest_win"])
        order = list(map(Material._fields.index, header.get("order", Material._fields)))
        if self.block_bits not in range(MAX_BLOCK_BITS + 1) or sorted(order) != list(PLAIN_ORDER):
            raise ValueError(_("its blocks or its order are out of range"))
        counts = core.set_counts(variant._switches, material)
        self.strides, self.entries = [0] * len(order), 1
        for place in reversed(order):
            self.strides[place] = self.entries
            self.entries *= counts[place]
        self.page_entries: int = PAGE_BLOCKS << self.block_bits
        self.pages = -(-self.entries // self.page_entries)
        self._body: int = self._start + int(header["payload"]["offset_bytes"])
        self.size: int = self._start + sum(header["payload"].values()) + CHECKSUM_BYTES

    def page(self, number: int) -> bytes:
        """Its runs."""
        if not self._is_paged:
            return self._old_page(number)
        with opened(self.path, KIND) as file:
            bounds = _read(file, self._start + _WORD.size * (1 + number), _TWO_WORDS.size)
            start, end = _TWO_WORDS.unpack(bounds.ljust(_TWO_WORDS.size))
            checked = _read(file, self._body + start, max(0, min(end - start, 2 * _MOST_RUNS)))
        page = checked[_WORD.size :]
        if checked[: _WORD.size] == _WORD.pack(zlib.crc32(page, self._header_crc ^ number)):
            with suppress(zlib.error):
                return zlib.decompressobj(_RAW_DEFLATE).decompress(page, _MOST_RUNS)
        raise self._damaged(_("the checksum of block {number} does not match", number=number))

    def _old_page(self, number: int) -> bytes:
        """Version 1 has one checksum for all, so its first use makes one for each page."""
        self._old_pages = self._old_pages or self._index_old_pages()
        start, end, checksum = self._old_pages[number]
        with opened(self.path, KIND) as file:
            runs = _read(file, self._body + start, end - start)
        if zlib.crc32(runs) != checksum:
            raise self._damaged(_("block {number} has changed", number=number))
        return runs

    def _index_old_pages(self) -> list[tuple[int, int, int]]:
        header, payload = read_container(self.path, KIND, 1, self.size)
        offsets, runs = payload[: self._body - self._start], payload[self._body - self._start :]
        places = range(0, len(offsets) - _WORD.size + 1, _WORD.size * PAGE_BLOCKS)
        if header != self.header or len(places) != self.pages:
            raise self._damaged(_("it does not hold what its header says"))
        starts = [min(_WORD.unpack_from(offsets, at)[0], len(runs)) for at in places]
        bounds = itertools.pairwise([*starts, len(runs)])
        return [(start, max(start, end), zlib.crc32(runs[start:end])) for start, end in bounds]

    def _damaged(self, reason: str) -> DamagedFileError:
        return DamagedFileError(_("{path} is damaged: {reason}", path=self.path, reason=reason))


def _read(file: BinaryIO, start: int, size: int) -> bytes:
    file.seek(start)
    return file.read(size)
