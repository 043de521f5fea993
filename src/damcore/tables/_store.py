"""The tables that can be used: those in the user's folder, and the shipped ones."""

import os
import warnings
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from damcore_support.catalogue import _, listed

from .._core import core
from .._system.container import DamagedFileError, verify_container
from ..variants import INTERNATIONAL, VARIANTS, Variant, variant_named
from ._file import KIND, TableFile
from ._material import MAX_PIECES, MAX_PIECES_WITH_DISTANCES, Material, materials

SUFFIX = ".table"
SHIPPED = Path(__file__).parent.parent / "data" / "tables"
SHIPPED_PIECES = MAX_PIECES_WITH_DISTANCES
MOST_FAULTS = 8
VERIFIED_AT_ONCE = 1 << 16  # bytes; a larger file is verified page by page, on first use


class DamagedTableWarning(UserWarning):
    """A table file, or a part of one, was skipped; the message names it."""


class Stats(NamedTuple):
    """The positions of one material, by their result for White, who is to move."""

    white_men: int
    black_men: int
    white_kings: int
    black_kings: int
    wins: int
    draws: int
    losses: int
    longest_win: int | None  # in plies; None without a win, or if the table has no distances

    @property
    def material(self) -> str:
        """As in "KMMvK": the kings and men of White, and those of Black."""
        return str(Material(self.white_men, self.white_kings, self.black_men, self.black_kings))


class Tables:
    """Those of one variant. `problems` names the files that are left out."""

    def __init__(self, variant: Variant, where: Path) -> None:
        self.variant, self.folder = variant, where
        self.endgames = core.Endgames(variant._switches)
        self.files: dict[Material, TableFile] = {}
        self.unopened: set[Material] = set()
        self.problems: list[str] = []

    def path_of(self, material: Material) -> Path:
        return self.folder / f"{material}{SUFFIX}"

    def read(self, wanted: list[Material], verifies_all: bool) -> None:
        """Those in the user's folder."""
        for material in wanted:
            if os.path.lexists(path := self.path_of(material)):
                try:
                    if not path.is_file():
                        raise DamagedFileError(_("{path} is not a file", path=path))
                    file = TableFile(path, self.variant, material)
                    if verifies_all or file.size <= VERIFIED_AT_ONCE:
                        verify_container(path, KIND)
                    self.add(material, file)
                except DamagedFileError as error:
                    self.problems.append(str(error))

    def reserve_shipped(self, pieces: int) -> None:
        """Those that the user's folder lacks. Each is opened at its first use, to start quickly."""
        for material in materials(min(pieces, SHIPPED_PIECES)):
            if material not in self.files:
                self.unopened.add(material)
                self.endgames.reserve(material, partial(self.open_shipped, material))

    def open_shipped(self, material: Material) -> None:
        if material in self.unopened:
            path = _subfolder(SHIPPED, self.variant) / f"{material}{SUFFIX}"
            try:
                self.add(material, TableFile(path, self.variant, material))
            except DamagedFileError as error:
                self.unopened.discard(material)
                _warn(str(error))

    def has(self, material: Material) -> bool:
        return material in self.unopened or material in self.files

    def add(self, material: Material, file: TableFile) -> None:
        try:
            read_page = partial(_page_or_warning, file, [])
            self.endgames.add(
                material, file.strides, file.distances, file.block_bits, file.codes, read_page
            )
        except (ValueError, TypeError, KeyError, OverflowError) as error:
            message = _("{path} is not a usable table: {error}", path=file.path, error=error)
            raise DamagedFileError(message) from None
        self.files[material] = file
        self.unopened.discard(material)


def folder() -> Path:
    """$DAMCORE_TABLES, or else a folder in the user's cache."""
    if chosen := os.environ.get("DAMCORE_TABLES"):
        return Path(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_cache_path("damcore", appauthor=False) / "tables"


def folder_of(variant: Variant) -> Path:
    if not variant.has_tables:
        others = listed(other.title for other in VARIANTS.values() if other.has_tables)
        message = _("there are no endgame tables for {title}, only for {others}")
        raise ValueError(message.format(title=variant.title, others=others))
    return _subfolder(folder(), variant)


def _subfolder(root: Path, variant: Variant) -> Path:
    return root if variant is INTERNATIONAL else root / variant.name


def stats(variant: str = INTERNATIONAL.name) -> list[Stats]:
    """Of every table that is shipped, or built and undamaged."""
    chosen = variant_named(variant)
    tables = Tables(chosen, folder_of(chosen))
    tables.read(materials(MAX_PIECES), verifies_all=True)
    tables.reserve_shipped(MAX_PIECES)
    for material in list(tables.unopened):
        tables.open_shipped(material)
    for problem in tables.problems:
        _warn(problem)
    found = ((each, tables.files[each]) for each in materials(MAX_PIECES) if each in tables.files)
    return [Stats(**m._asdict(), **file.counts, longest_win=file.longest_win) for m, file in found]


def complete_pieces(variant: str = INTERNATIONAL.name) -> int:
    """Up to so many pieces, no table is missing. 0 for a game without tables."""
    chosen = variant_named(variant)
    if not chosen.has_tables:
        return 0
    tables = open_tables(chosen, MAX_PIECES, warns=False)
    missing = (each.pieces for each in materials(MAX_PIECES) if not tables.has(each))
    return min(missing, default=MAX_PIECES + 1) - 1


def open_tables(variant: Variant, pieces: int, warns: bool = True) -> Tables:
    """Shared by the whole process. A damaged file gets a warning and is left out."""
    where = folder_of(variant)
    tables = _opened(variant, where, pieces, _folder_state(where))
    for problem in tables.problems if warns else ():
        _warn(problem)
    return tables


def _warn(problem: str) -> None:
    message = _("{problem}; that is skipped, and `damcore tables build` replaces the file")
    warnings.warn(message.format(problem=problem), DamagedTableWarning, stacklevel=4)


def _page_or_warning(file: TableFile, faults: list[str], number: int) -> bytes | None:
    """The first fault is named. A file that keeps failing is given up."""
    if len(faults) >= MOST_FAULTS:
        return None
    try:
        return file.page(number)
    except DamagedFileError as error:
        faults.append(str(error))
        if len(faults) == 1:
            _warn(str(error))
        return None


def _folder_state(where: Path) -> frozenset[tuple[object, ...]]:
    """Changes whenever a file does."""
    try:
        found = {entry.name: entry.stat(follow_symlinks=False) for entry in os.scandir(where)}
    except OSError:
        return frozenset()
    return frozenset(
        (name, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        for name, status in found.items()
    )


@lru_cache(maxsize=4)
def _opened(variant: Variant, where: Path, pieces: int, folder_state: object) -> Tables:
    tables = Tables(variant, where)
    tables.read(materials(pieces) if folder_state else [], verifies_all=False)
    tables.reserve_shipped(pieces)
    return tables
