"""Moves as newspaper columns write them."""

from collections import defaultdict
from dataclasses import replace

from .._text import lines
from ._draft import Sketch


def as_in_a_column(main: Sketch) -> Sketch | None:
    """With lone moves in parentheses as replies, and a jump in steps as one move.

    None if that changes nothing.
    """
    if main.setups:
        return None
    lone = all(len(branch.texts) == 1 and not branch.branches for _, branch in main.branches)
    replies = dict(main.branches) if lone and len(dict(main.branches)) == len(main.branches) else {}
    branches = defaultdict(list)
    for index, branch in [] if replies else main.branches:
        branches[index].append(branch)
    tidy = Sketch(replace(main.variation, nodes=[]), branches=[(-1, b) for b in branches[-1]])

    def add(source: Sketch, index: int) -> None:
        text, node = source.texts[index], replace(source.variation.nodes[index])
        node.variations = () if replies else node.variations
        if tidy.texts and (jump := lines.joined_jumps(tidy.texts[-1], text)):
            tidy.texts[-1], last = jump, tidy.variation.nodes[-1]
            last.mark, last.nags = last.mark or node.mark, last.nags + node.nags
            last.comments += node.comments
            last.variations += node.variations
        else:
            tidy.texts.append(text)
            tidy.lines.append(source.lines[index])
            tidy.variation.nodes.append(node)

    for index in range(-1, len(main.texts)):
        if index >= 0:
            add(main, index)
            tidy.branches += ((len(tidy.texts) - 1, branch) for branch in branches[index])
        if reply := replies.get(index):
            tidy.add_comments(*reply.variation.comments)
            add(reply, 0)
            tidy.add_comments(*reply.variation.comments_after)
    return None if tidy.texts == main.texts else tidy
