"""The JSON form of a game. Its lines are a flat list, because variations nest too deeply for JSON.

This module is imported on first use: msgspec takes a while to load.
"""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from damcore_support.catalogue import _
from damcore_support.typed_json import converted, decoded

from .._movetext.draft import MAX_NOTES, check_nesting, check_notes
from .._rules.position import Position
from .._text.fen import read_fen
from .._text.moves import parse_move
from ..variants import Variant
from ._lines import Node, Variation, line_starts

MAX_MOVES = 100_000
MAX_DATA_NESTING = 8
MAX_TEXT_LENGTH = 1_000_000
MAX_JSON_LENGTH = 64_000_000

_Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
_Texts = Annotated[list[_Text], Meta(max_length=MAX_NOTES)]
_Index = Annotated[int, Meta(ge=0)]
_Nag = Annotated[int, Meta(ge=0, le=99_999)]


class _Node(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    move: str
    mark: Annotated[str, Meta(pattern=r"\A([!?]*|\([!?]+\))\Z")] = ""
    nags: Annotated[list[_Nag], Meta(max_length=MAX_NOTES)] = []
    comments: _Texts = []
    setup: str | None = None
    data: dict[str, Any] | None = None


class _Line(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    # A variation is played instead of lines[parent].nodes[at].
    parent: _Index | None = None
    at: _Index | None = None
    comments: _Texts = []
    comments_after: _Texts = []
    setup: str | None = None
    nodes: Annotated[list[_Node], Meta(max_length=MAX_MOVES)] = []


class Form(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    variant: str
    tags: Annotated[dict[str, _Text], Meta(max_length=MAX_NOTES)]
    result: Annotated[str, Meta(pattern=r"\A(\*|(1/2|[0-9]{1,3})-(1/2|[0-9]{1,3}))\Z")]
    first_move_number: Annotated[int, Meta(ge=1, le=99_999)]
    lines: Annotated[list[_Line], Meta(min_length=1, max_length=MAX_MOVES)]


def read_form(source: object) -> Form:
    if not isinstance(source, str | bytes):
        return converted(source, Form, _("the game"))
    if len(source) > MAX_JSON_LENGTH:
        raise ValueError(_("the game is longer than {limit:,} characters", limit=MAX_JSON_LENGTH))
    return decoded(source, Form, _("the game"))


def flattened(main_line: Variation) -> list[Any]:
    """The `lines` of the form, as plain lists and dicts."""
    lines: list[_Line] = []
    index_of: dict[Variation, int] = {}
    for line, _at, parent in line_starts(main_line):
        index_of[line] = len(lines)
        nodes = [
            _Node(str(n.move), n.mark, list(n.nags), list(n.comments), n.setup, n.data)
            for n in line.nodes
        ]
        owner, at = (index_of[parent.line], parent.at) if parent else (None, None)
        lines.append(_Line(owner, at, [*line.comments], [*line.comments_after], line.setup, nodes))
    # The hook is for subclasses of str, such as messages.
    return list(msgspec.to_builtins(lines, enc_hook=_plain_text))


def _plain_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(_("JSON cannot hold {kind}", kind=type(value).__name__))
    return "".join(value)


def tree_of(lines: list[_Line], start: Position) -> Variation:
    """The main line with its variations. Every move is checked."""
    if sum(len(line.nodes) for line in lines) > MAX_MOVES:
        raise ValueError(_("the game has more than {limit:,} moves", limit=MAX_MOVES))
    built: list[Variation] = []
    positions: list[list[Position]] = []  # before each move of each line
    depths: list[int] = []
    for index, line in enumerate(lines):
        variation = Variation([], tuple(line.comments), tuple(line.comments_after), line.setup)
        position, depth, field = start, 0, f"lines[{index}]"
        try:
            if index or (line.parent, line.at) != (None, None):
                parent, at = _branch_point(line, built)
                position, depth = positions[parent][at], depths[parent] + 1
                built[parent].nodes[at].variations += (variation,)
                check_notes(built[parent].nodes[at].variations)
                check_nesting(depth)
            position = _set_up(line.setup, start.variant) or position
            positions.append([])
            for at, node in enumerate(line.nodes):
                field = f"lines[{index}].nodes[{at}]"
                positions[-1].append(position)
                _check_depth(node.data)
                move = parse_move(position, node.move)
                notes = node.mark, tuple(node.nags), tuple(node.comments)
                variation.nodes.append(Node(move, *notes, setup=node.setup, data=node.data))
                position = _set_up(node.setup, start.variant) or position.after(move)
        except ValueError as error:
            raise ValueError(_("{place}: {cause}", place=field, cause=error)) from None
        built.append(variation)
        depths.append(depth)
    return built[0]


def _branch_point(line: _Line, earlier: list[Variation]) -> tuple[int, int]:
    parent, at = line.parent, line.at
    if parent is None or at is None or parent >= len(earlier) or at >= len(earlier[parent].nodes):
        raise ValueError(_('"parent" and "at" must name a move of an earlier line'))
    return parent, at


def _set_up(fen: str | None, variant: Variant) -> Position | None:
    return None if fen is None else Position(variant, read_fen(fen, variant)[0])


def _check_depth(value: object, left: int = MAX_DATA_NESTING) -> None:
    if isinstance(value, dict | list):
        if not left:
            raise ValueError(_('"data" is nested more than {limit} deep', limit=MAX_DATA_NESTING))
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, left - 1)
