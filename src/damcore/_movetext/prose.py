"""Sentences among the moves: which moves are played, and which are only mentioned.

The moves are cut into runs without words between them. The text around a run says how likely it
is to be played, and the move numbers say where it fits. All that is not played becomes a comment.
"""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from damcore_support.catalogue import _

from ._scan import texts_of
from .draft import Sketch, Written, add_comments, as_text
from .tokens import is_next_jump

# No sentence is likely to end in so many moves that it only mentions.
LONG_RUN = 4
CONTEXT = 200  # the characters beside a run that are looked at


def _any_of(words: str) -> str:
    return rf"(?<!\w)(?:{'|'.join(words.split())})(?!\w)"


# Dutch, English, French, German and Russian. Other languages do with punctuation and numbers.
_ABBREVIATION = _any_of(r"bijv bv b\.v e\.g i\.e i\.p\.v z\.\s?b ex vgl cf resp bzw evt ev напр")
# A move that comes soon after one of these was not played.
_NOT_PLAYED = _any_of(
    r"""\w*dreig\w* beter sterker niet wegens vanwege want gaf\s\w*\s?op idee voorbeeld als indien
    \w*threat\w* better stronger not because resign\w* instead idea example if
    menac\w* mieux meilleure? pas car abandon\w* idée exemple si
    droh\w* besser stärker nicht wegen denn gab\sauf statt beispiel falls wenn
    \w*гро[зж]\w* лучше сильнее не ввиду сдал\w* идеей например если Δ"""
)
# The sentence leads up to a move that comes straight after one of these.
_LEADS_IN = _any_of(
    """na op met door van voor dan of en is was ook kan kon zou
    after on with by of for than then or and is was also could would
    après sur avec par de pour que ou et est était aussi
    nach auf mit durch von für oder und ist war auch
    после на с чем или и также было можно"""
)
# A move that comes straight before one of these is what the sentence is about.
_VERB = _any_of(
    r"""is was ware zou kan kon had lijkt ligt lag gaat ging faalt verliest komt kwam verdient
    would could can seems looks fails loses deserves est était serait semble perd
    ist war wäre kann scheint verliert kommt kam было лучше проигрывает заслужива\w+"""
)
_FOLLOWS = _any_of(
    "volgde vervolg\\w* verder followed continued folgte weiter suivit suite последовал\\w далее"
)
_MIGHT = _any_of(
    r"kan kon kunnen zou moet moest had dan can could would should must then kann könnte muss dann"
)
_WINS_BY = _any_of(
    r"(?:wint|won|wins|gagnent|gewinnt)\s(?:\w+\s)?(?:door|met|by|with|par|durch|mit)"
)
_RESULT = _any_of("uitslag resultaat result résultat ergebnis результат")
# A number after one of these is not that of a move.
_NUMBERED = _any_of("veld schijf naar pagina blz ronde bord square page round case feld поле")
_AND = _any_of("en and et und и met with avec mit с")

_WORD = re.compile(r"[^\W\d]\.?[^\W\d]|Δ|⌓|(?<!\w)[а-я](?!\w)")
_SENTENCE_END = re.compile(rf"{_ABBREVIATION}\.|\s?(?:\.{{2,}}|…)\s*$|([.!?;。]|\n\s*\n)", re.I)
_IS_NOT_PLAYED = re.compile(rf"(?:{_NOT_PLAYED}|{_ABBREVIATION}|⌓)(?:\W+\w+){{0,4}}\W*$", re.I)
_IS_LED_IN = re.compile(rf"{_LEADS_IN}[\s.…]*$", re.I)
_GAME_GOES_ON = re.compile(rf"{_FOLLOWS}(?:\W+\w+)?\W*$", re.I)
_WENT_ON_WITH = re.compile(rf"(?!.*{_MIGHT}).*{_FOLLOWS} (?:met|with|mit)\s*$", re.I | re.S)
_WAS_NOT_PLAYED = re.compile(rf"\s*{_VERB}(?:\s\w+){{0,2}}\s{_NOT_PLAYED}")
_IS_SUBJECT = re.compile(rf"\s*{_VERB}")
_NEXT_WORD = re.compile(rf"[ \t,]*(?P<line>\n)?[ \t]*(?:(?P<and>{_AND})|(?P<word>[^\W\d]{{2}}))")
_LETTER = re.compile(
    r"(?P<lead>^|\s)(?P<open>\(?)(?P<name>[A-Ha-hА-Г])(?P<close>[).:]?)(?![^\s\d])"
)


class _Played(IntEnum):
    NO = 0
    PERHAPS = 1  # with a doubt, unless a later run goes on from it
    PROBABLY = 2  # unless a later run takes its place
    CERTAINLY = 3


@dataclass(eq=False)
class _Run:
    moves: list[Written]
    after: str  # the words up to the next run
    counts: list[int] = field(default_factory=list)  # of each move, if the numbers tell
    sentence: str = ""  # as far as it comes before the run
    starts_line: bool = False
    is_ruled_out: bool = False  # by a word such as "threatens"
    label: str = ""  # the letter of the note that it is part of
    played: _Played = _Played.NO

    def __post_init__(self) -> None:
        for at, move in enumerate(self.moves):
            if move.count and not self.counts:
                self.counts = [*range(move.count - at, move.count + 1)]
            elif self.counts:
                self.counts.append(_count_after(self.moves[at - 1], self.counts[-1], move))

    @property
    def has_cue(self) -> bool:
        return self.is_ruled_out or bool(_IS_LED_IN.search(self.sentence))

    @property
    def is_subject(self) -> bool:
        return bool(_IS_SUBJECT.match(self.after))

    @property
    def goes_on(self) -> bool:
        """Whether the sentence does, other than with "and White wins"."""
        found = _NEXT_WORD.match(self.after)
        is_apart = self.moves[-1].branches or (found and found["line"] and self.counts)
        if not found or (is_apart and not self.is_subject):
            return False
        return (found["word"] or "").islower()

    @property
    def is_bare(self) -> bool:
        """Whether it ends as moves do, and not as a sentence does."""
        found = _NEXT_WORD.match(self.after)
        has_clause = bool(found and found["and"] and not found["line"])
        return not (self.goes_on or has_clause or self.after.lstrip(" ").startswith("."))

    def breaks_at(self, at: int) -> bool:
        """Whether a sentence may end before this move without a full stop."""
        return self.moves[at].line > self.moves[at - 1].line or bool(self.moves[at - 1].mark)


def open_sentence(words: str) -> str:
    """The part of the words after the last end of a sentence; "" if that has no word."""
    words = words[-CONTEXT:]
    ends = [found.end() for found in _SENTENCE_END.finditer(words) if found[1]]
    rest = words[ends[-1] if ends else 0 :]
    return rest if _WORD.search(rest) else ""


def leads_to_move(words: str) -> bool:
    """Whether a move that comes after these words is part of their sentence."""
    sentence = open_sentence(words)
    return bool(_IS_NOT_PLAYED.search(sentence) or _IS_LED_IN.search(sentence))


def leads_to_result(sentence: str) -> bool:
    return bool(re.search(rf"(?:[,:]|{_RESULT})\s*$", sentence, re.I))


def is_named(words: str, number: str) -> bool:
    """Whether a number such as "23." ends the sentence, as it does after "square"."""
    return number.count(".") == 1 and bool(re.search(rf"{_NUMBERED} $", words[-CONTEXT:], re.I))


def rules_out(words: str) -> bool:
    return bool(re.search(_NOT_PLAYED, words, re.I))


def introduces_game(words: str, moves: str) -> bool:
    """Whether the moves on a line are a game with these words as its title, as "Solution:" is."""
    if re.match(r"0?1(?:\.\s*\.|\.?…)", moves):
        return False  # a note on the first reply
    is_sentence = bool(open_sentence(words)) and not words.rstrip().endswith(":")
    return not leads_to_move(words) and not (is_sentence and re.search(r"[^\W\d]{2}|\.\s*$", moves))


def sort_out(sketch: Sketch) -> list[tuple[str, int]]:
    """Leave only the played moves in the line. Returns what is in doubt, with its line."""
    ending, sorter = "".join(sketch.words), _Sorter()
    _enclose_references(sketch.moves)
    for run in _runs(sketch.moves, ending):
        sorter.add(run)
    doubts = sorter.finish(ending)
    sketch.moves, sketch.words = _with_comments(sketch.head, sorter, ending), []
    return doubts


def _enclose_references(moves: list[Written]) -> None:
    """An "a)" after a move only refers to a note, if a line starts with that note later on."""
    references: dict[str, Written] = {}
    for move in moves:
        if re.fullmatch(r" ?\w\) ?", move.before):
            references[move.before.strip()] = move
        for name in re.findall(r"\n(\w\))", move.before):
            if (first := references.pop(name, None)) and move.count <= first.count:
                first.before = f" ({name} "


def _runs(moves: list[Written], ending: str) -> list[_Run]:
    groups: list[list[Written]] = []
    letters: set[str] = set()
    count = 0
    for move in moves:
        named = list(_LETTER.finditer(move.before))
        has_label = any(_is_label(each, letters) for each in named)
        letters |= {each["name"] for each in named}
        jumps = bool(count and move.count) and not count <= move.count <= count + 2
        repeats = move.count == count and count > 0 and not move.count % 2
        if not groups or has_label or jumps or repeats or _is_break(move.before):
            groups.append([])
            count = 0
        count = _count_after(groups[-1][-1], count, move) if count else move.count
        groups[-1].append(move)
    afters = [*(group[0].before for group in groups[1:]), ending]
    runs = [_Run(*each) for each in zip(groups, afters, strict=False)]
    return [part for run in runs for part in _apart_from_subject(run)]


def _count_after(before: Written, count: int, move: Written) -> int:
    return max(move.count, count + (not is_next_jump(before.text, move.text)))


def _is_break(words: str) -> bool:
    return bool(_WORD.search(words) or re.search(r"[0-9]{3}|(?<!\.)\.(?!\.)|;|\n\s*\n", words))


def _is_label(letter: re.Match[str], marked: set[str]) -> bool:
    """Whether a note starts here, as at "A)". The first "A" or "(A)" only refers to one."""
    if letter["close"] == ")":
        return not letter["open"] or "\n" in letter["lead"] or letter["name"] in marked
    is_before_move = not letter.string[letter.end() : letter.end() + CONTEXT].strip()
    return letter["name"] in marked and bool(letter["close"] or is_before_move)


def _apart_from_subject(run: _Run) -> list[_Run]:
    """In "2. 39-33 12-18 34-29 is sharper", the last move may belong to the sentence."""
    if len(run.moves) == 1 or not run.goes_on:
        return [run]
    *others, last = run.moves
    lacks_number = bool(run.counts) and not last.count and not run.counts[-1] % 2
    may_be_a_line = bool(_WORD.search(others[0].before)) and len(others) <= LONG_RUN
    if last.line > others[-1].line or (lacks_number and not may_be_a_line):
        last.before = ". " + last.before
    elif may_be_a_line or not run.is_subject:
        return [run]
    return [_Run(others, ""), _Run([last], run.after)]


def _by_its_words(run: _Run, previous: _Run | None) -> _Played:
    before, is_single = run.moves[0].before, len(run.moves) == 1
    if run.label:
        return _Played.NO
    if (not previous or previous.played) and not _WORD.search(before):
        is_set_apart = bool(re.search(r"[.;\n]", before))
        if not (is_single and run.goes_on and (run.is_subject or is_set_apart)):
            return _Played.CERTAINLY
        is_mentioned = (is_set_apart and run.is_subject) or _WAS_NOT_PLAYED.match(run.after)
        return _Played.NO if is_mentioned and previous else _Played.PERHAPS
    if not run.sentence:
        if not run.goes_on:
            return _Played.CERTAINLY
        return _Played.NO if run.is_subject or is_single else _Played.PERHAPS
    if run.starts_line and run.is_bare:
        if not run.has_cue:
            return _Played.PROBABLY
        return _Played.PERHAPS if run.counts else _Played.NO
    if not previous and re.search(rf"{_WINS_BY}\W*$", run.sentence, re.I) and not run.is_ruled_out:
        return _Played.PERHAPS
    # A list with a remark after the moves of each line.
    remark = re.fullmatch(r"[ \t]+(?:([a-zа-я].*)|\w+(?: \w+)?)\s*\n[ \t]*", before)
    if (
        remark
        and run.counts
        and previous
        and previous.played
        and not (run.has_cue or run.is_subject)
    ):
        is_row = remark[1] and len(previous.moves) <= 2 and not is_single
        return _Played.PROBABLY if is_row else _Played.PERHAPS
    follows_game = previous and previous.played and not (run.is_ruled_out or run.is_subject)
    first = run.moves[0]
    # The last move of a solution: "17-11 and 11x4 wins".
    if follows_game and re.fullmatch(r",? (?:en|and|et|und|и)\s", before):
        if (first.count or "x" in first.text) and not rules_out(run.after[:CONTEXT]):
            return _Played.PROBABLY
    # A reply in a sentence, straight after which the numbers go on.
    elif follows_game and run.counts and not first.count and run.is_bare and run.has_cue:
        return _Played.PERHAPS
    if follows_game and run.counts and _WENT_ON_WITH.match(run.sentence):
        return _Played.PERHAPS
    if run.has_cue or not run.counts:
        return _Played.NO
    # "Diagram" or "a quiet move" is a remark, but "White considered" may lead up to the move.
    if run.is_bare and not re.match(r"\W*[A-ZÀ-ÝА-Я]\w*\s+[^\W\d]", run.sentence):
        return _Played.PERHAPS if is_single else _Played.PROBABLY
    is_announced = _GAME_GOES_ON.search(run.sentence) or (not previous and ":" in run.sentence)
    if is_announced or len(run.moves) >= LONG_RUN or (run.is_bare and not is_single):
        return _Played.PERHAPS
    return _Played.NO


class _Sorter:
    """Takes the runs of a line in their order."""

    def __init__(self) -> None:
        self.runs: list[_Run] = []
        self.marked: dict[str, Written | None] = {}  # by a letter, the move that has it
        self._played: list[_Run] = []
        self._held: list[_Run] = []  # since the last run that was played
        self._doubted: list[_Run] = []

    @property
    def _expected(self) -> int:
        """The count of the next move; 0 as long as no number has told."""
        return self._played[-1].counts[-1] + 1 if self._played and self._played[-1].counts else 0

    def add(self, run: _Run) -> None:
        previous = self.runs[-1] if self.runs else None
        self._read_context(run, previous)
        self._place(run, _by_its_words(run, previous))

    def finish(self, ending: str) -> list[tuple[str, int]]:
        self._doubted += (run for run in self._held if self._may_go_on(run))
        # Words before the first move of all, as in "Solution:", leave no other game to mean.
        has_title = bool(self._played and self._played[0].sentence)
        self._doubted += (run for run in self._played[has_title:] if run.played == _Played.PERHAPS)
        played = _("{move} is in a sentence; it is taken as played")
        mentioned = _("{move} is in a sentence; it is taken as mentioned, not as played")
        doubts: list[tuple[str, int]] = [
            (
                (played if run.played else mentioned).format(move=run.moves[0].text),
                run.moves[0].line,
            )
            for run in dict.fromkeys(self._doubted)
        ]
        # The next move number, before something that does not have the form of a move.
        if self._expected and (
            lost := re.search(rf"(?<![\w.]){self._expected // 2}\.+ ?[0-9][0-9 ./]{{1,9}}", ending)
        ):
            doubts.append((mentioned.format(move=lost[0].strip()), self.runs[-1].moves[-1].line))
        return doubts

    def _read_context(self, run: _Run, previous: _Run | None) -> None:
        before = run.moves[0].before
        run.sentence = open_sentence(before)
        run.starts_line = "\n" in before[len(before.rstrip()) :]
        run.is_ruled_out = bool(_IS_NOT_PLAYED.search(run.sentence))
        if previous and not previous.played and not run.starts_line:
            run.is_ruled_out |= previous.is_ruled_out and run.sentence == before != ""
            run.label = previous.label if "\n\n" not in before else ""
        earlier = previous.moves[-1] if previous else None
        for owner, move in pairwise([earlier, *run.moves]):
            for letter in _LETTER.finditer(move.before if move else ""):
                if move is run.moves[0] and _is_label(letter, set(self.marked)):
                    run.label = "" if "\n\n" in before[letter.end() :] else letter["name"]
                elif not letter.start():
                    self.marked[letter["name"]] = owner
        if run.starts_line and run.sentence and not run.counts and previous and previous.label:
            run.label = run.label or previous.label

    def _place(self, run: _Run, played: _Played) -> None:
        self.runs.append(run)
        run.played = played
        if played and self._makes_room_for(run):
            self._play(run)
            return
        run.played = _Played.NO
        self._held.append(run)
        at = next((at for at in range(1, len(run.moves)) if self._may_resume(run, at)), 0)
        repeats = (
            at
            and self._played
            and texts_of(run.moves[:at]) == texts_of(self._played[-1].moves[-at:])
        )
        if played == _Played.CERTAINLY and not repeats:
            self._doubted.append(run)
        elif at:
            self._split(run, at, played if repeats else _Played.NO)

    def _may_resume(self, run: _Run, at: int) -> bool:
        if not run.counts:
            return at == 1 and run.breaks_at(at) and bool(run.sentence)
        if run.counts[at] == self._expected:
            return True
        is_numbered = run.moves[at].count > 0
        return is_numbered and run.breaks_at(at) and self._reaches(self._expected, run.counts[at])

    def _split(self, run: _Run, at: int, played: _Played) -> None:
        """The run goes on where the game does, as in "better is 17-21 2. 39-33"."""
        rest, stands_apart = _Run(run.moves[at:], run.after), run.breaks_at(at)
        rest.counts = run.counts[at:]
        del run.moves[at:], run.counts[at:]
        last, run.after = run.moves[-1], ""
        if run.label:
            rest.label = "" if stands_apart else run.label
        elif stands_apart and rest.is_bare:
            is_lone = len(run.moves) == 1 and not last.count and bool(rest.counts)
            played = max(played, _Played.PROBABLY if is_lone else _Played.PERHAPS)
        elif len(rest.moves) >= LONG_RUN and not (run.is_ruled_out and not rest.is_bare):
            played = max(played, _Played.PERHAPS)
        rest.is_ruled_out = run.is_ruled_out and not rest.is_bare
        self._place(rest, played)

    def _makes_room_for(self, run: _Run) -> bool:
        """Whether the run can come next, if need be in the place of a less likely one."""
        if not (run.counts and self._expected):
            if run.counts and self._played and run.played < _Played.CERTAINLY:
                return False  # the game itself has no numbers
            # One skipped move would show, as the wrong side would then be to move.
            if self._played and sum(len(each.moves) for each in self._held) > 1:
                self._doubted += (each for each in self._held if self._may_go_on(each))
            return True
        first, is_certain = run.counts[0], run.played == _Played.CERTAINLY
        if first > self._expected:
            self._bridge(first)
            return is_certain or self._reaches(self._expected, first)
        for kept in reversed(range(len(self._played))):
            other = self._played[kept]
            if first == self._expected or other.played > min(run.played, _Played.PROBABLY):
                break
            if other.counts[:1] == [first]:
                self._doubted += [run] * (other.played == run.played)
                for replaced in self._played[kept:]:
                    replaced.played = _Played.NO
                del self._played[kept:]
                return True
        # Some write "1. 32-28 1. 19-23".
        return first == self._expected or (is_certain and first + 1 == self._expected | 1)

    @staticmethod
    def _reaches(expected: int, count: int) -> bool:
        """A reply may be left out, or be in parentheses."""
        return count == expected or (count == expected + 1 and expected % 2 == 1)

    def _bridge(self, count: int) -> None:
        """Play the runs inside sentences without which the numbers would not reach this count."""
        replies = [branch for run in self._held for branch in _branches_apart(run.moves[-1])]
        if self._reaches(self._expected, count) and (
            replies or self._played[-1].moves[-1].branches
        ):
            return
        possible = [
            run
            for run in self._held
            if not (run.is_ruled_out or run.label or _WAS_NOT_PLAYED.match(run.after))
        ]
        unhinted = [run for run in possible if not (run.has_cue or run.is_subject)]
        for runs in (unhinted, [run for run in possible if run.counts]):
            chain, reached, rivals = [], self._expected, []
            for run in runs:
                counts = run.counts or [*range(reached, reached + len(run.moves))]
                if self._reaches(reached, counts[0]) and counts[-1] < count:
                    chain.append((run, counts))
                    reached = counts[-1] + 1
                elif chain and (not run.counts or counts[0] < reached):
                    rivals.append(run)
            if chain and self._reaches(reached, count):
                self._doubted += rivals
                for run, counts in chain:
                    run.counts, run.played = counts, _Played.PROBABLY
                    self._played.append(run)
                return

    def _play(self, run: _Run) -> None:
        if run.counts and self._expected:
            # Its numbers go on from the runs before it, so those were played as surely as it is.
            for earlier in reversed(self._played):
                if earlier.played >= run.played:
                    break
                earlier.played = run.played
        elif self._expected:
            run.counts = [*range(self._expected, self._expected + len(run.moves))]
        self._played.append(run)
        self._held = []

    def _may_go_on(self, run: _Run) -> bool:
        """Whether a run that is not played could be meant as the next moves of the game."""
        # The game may go on straight after a move that is ruled out.
        is_all_ruled_out = len(run.moves) == 1 or (
            not run.is_bare and len(run.moves) <= 2 * LONG_RUN
        )
        if (run.is_ruled_out and is_all_ruled_out) or run.label in self.marked:
            return False
        squares = map(int, re.findall("[0-9]{1,2}", run.moves[0].text))
        is_late = not run.counts or run.counts[0] >= self._expected
        return is_late and all(1 <= square <= 50 for square in squares)


def _branches_apart(move: Written) -> list[Sketch]:
    """Parentheses after the sentence with this move are about the game, and may hold its reply."""
    return [branch for branch in move.branches if move.mark or branch.head.before not in ("", " ")]


def _with_comments(head: Written, sorter: _Sorter, ending: str) -> list[Written]:
    """The played moves, with the rest as their comments, or as variations if it is lettered."""
    played = [move for run in sorter.runs if run.played for move in run.moves]
    counted = (zip(run.counts, run.moves, strict=False) for run in sorter.runs if run.played)
    by_count, is_played = dict(pair for pairs in counted for pair in pairs), set(played)
    owner, pieces = head, []
    for run in sorter.runs:
        marked = sorter.marked.get(run.label)
        instead_of = by_count.get(run.counts[0]) if run.counts else marked
        opens_note = run.label and not run.sentence and _LETTER.search(run.moves[0].before)
        if not (opens_note and instead_of in is_played and marked in (None, *is_played & {marked})):
            instead_of = None
        if instead_of:
            instead_of.branches += (Sketch(run.moves),)
        for move in run.moves:
            pieces.append(move.before or " ")
            if run.played or instead_of:
                _comment(owner, "".join(pieces))
                owner, pieces = move, []
                continue
            apart = _branches_apart(move)
            move.branches = tuple(branch for branch in move.branches if branch not in apart)
            owner.branches += tuple(apart)
            pieces.append(as_text([move]))
    _comment(owner, "".join([*pieces, ending]))
    return played


def _comment(move: Written, words: str) -> None:
    lines = (line.strip() for line in words.lstrip(" \t\n.,;…").rstrip(" \t\n,;").splitlines())
    if text := "\n".join(filter(None, lines)):
        add_comments(move, text)
