"""What `analyse` and `solve` say, in English and Dutch."""

from damcore import VARIANTS, Board, Color, Line, Outcome

from ..options import LANGUAGES

_PHRASES = {
    "WHITE": ("White", "wit"),
    "BLACK": ("Black", "zwart"),
    "to_move": ("{side} to move", "{side} aan zet"),
    "columns": (
        "depth,sel,score,nodes,seconds,M nodes/s,line",
        "diepte,sel,score,knopen,seconden,M knopen/s,variant",
    ),
    "best_move": ("Best move", "Beste zet"),
    "verdict": ("Verdict", "Oordeel"),
    "certainty": ("Certainty", "Zekerheid"),
    "chances": ("Chances", "Kansen"),
    "line": ("Line", "Variant"),
    "why": ("Why", "Waarom"),
    "only": ("Only", "Alleen"),
    "only_these": ("{moves}; no other move was considered", "{moves}; geen andere zet is bekeken"),
    "win_in": ("win in {plies}", "winst in {plies}"),
    "loss_in": ("loss in {plies}", "verlies in {plies}"),
    "one_ply": ("1 ply", "1 halve zet"),
    "plies": ("{count} plies", "{count} halve zetten"),
    "at_most": ("at most {distance}", "hoogstens {distance}"),
    "wins": ("{side} wins by force in {distance}", "{side} wint geforceerd in {distance}"),
    "draw": ("draw", "remise"),
    "level": ("about level", "ongeveer gelijk"),
    "unclear": (
        "unclear, as the score says little here",
        "onduidelijk, want de score zegt hier weinig",
    ),
    "men": ("{score} men", "{score} schijf"),
    "better": ("{side} is better", "{side} staat beter"),
    "estimate": (
        "{standing} ({score} for {side}, depth {depth})",
        "{standing} ({score} voor {side}, diepte {depth})",
    ),
    "unsearched": (
        "none: the search was stopped before it had seen every move",
        "geen: het zoeken is gestopt voordat elke zet bekeken was",
    ),
    "odds": (
        "{side} wins {win}, draws {draw}, loses {loss}",
        "voor {side}: winst {win}, remise {draw}, verlies {loss}",
    ),
    # By `Line.proof`.
    "None": (
        "an estimate, which a longer search may change",
        "een schatting, die bij langer zoeken kan veranderen",
    ),
    "upper_bound": (
        "the win is proven, but a quicker one may exist",
        "de winst is bewezen, maar het kan misschien sneller",
    ),
    "exact": (
        "proven, and no win is quicker",
        "bewezen, en het kan niet sneller",
    ),
    "tables": ("known from the endgame tables", "bekend uit de eindspeltabellen"),
    "tables_label": ("Tables", "Tabellen"),
    "unbuilt": (
        "endgame tables would settle this position; run `{command}`",
        "eindspeltabellen geven hier uitsluitsel; bouw ze met `{command}`",
    ),
    "in_theory": (
        "{side} wins in theory, but a draw count may run out first",
        "{side} wint in theorie, maar een remiseregel kan eerder gelden",
    ),
    # Solving.
    "key": ("Key", "Sleutelzet"),
    "given_key": ("Given key", "Opgave"),
    "same_key": ("{move}, the same", "{move}, dezelfde zet"),
    "key_wins": ("{move} wins in {distance}", "{move} wint in {distance}"),
    "key_fails": ("{move} does not win", "{move} wint niet"),
    "key_unproven": ("{move} is not proven to win", "van {move} is de winst niet bewezen"),
    "no_win_found": (
        "no win was proven in {seconds} s, and none is ruled out",
        "in {seconds} s is geen winst bewezen, en ook geen uitgesloten",
    ),
    "guess": ("Guess", "Schatting"),
    "others": ("Also wins", "Wint ook"),
    "other": (
        "at ply {ply}, {move} for {played}, in {distance}",
        "op halve zet {ply}, {move} in plaats van {played}, in {distance}",
    ),
    "no_others": ("nothing else does", "geen andere zet"),
    "none_found": ("no other win was found", "geen andere winst gevonden"),
    "unproven": ("Unproven", "Onbewezen"),
    "undecided": (
        "time ran out on {count} of the other moves: no win was found, and none is ruled out",
        "voor {count} van de andere zetten was de tijd om: geen winst gevonden, geen uitgesloten",
    ),
    "promising": (
        "at ply {ply}, {move} for {played} looks good ({score})",
        "op halve zet {ply} lijkt {move} in plaats van {played} goed ({score})",
    ),
}
_LABEL_WIDTHS = (11, 12)


class Words:
    def __init__(self, lang: str = LANGUAGES[0]) -> None:
        self.lang = lang
        self._index = LANGUAGES.index(lang)

    def __call__(self, key: str, /, **values: object) -> str:
        sides = {name: self(v.name) for name, v in values.items() if isinstance(v, Color)}
        return _PHRASES[key][self._index].format_map(values | sides)

    def labelled(self, key: str | None, text: object) -> str:
        """Without a key, the text goes on under the last label."""
        return f"{f'{self(key)}:' if key else '':{_LABEL_WIDTHS[self._index]}}{text}"

    def number(self, value: float, form: str) -> str:
        return format(value, form).translate(str.maketrans(".,", (".,", ",.")[self._index]))

    def score(self, board: Board, line: Line) -> str:
        """An estimate, in men wherever a man is worth something."""
        number = self.number(line.score, "+.2f")
        return number if VARIANTS[board.variant].no_moves_wins else self("men", score=number)

    def distance(self, line: Line) -> str:
        """Of a forced result."""
        plies = abs(line.plies_to_win or 0)
        text = self("one_ply") if plies == 1 else self("plies", count=plies)
        return self("at_most", distance=text) if line.proof == "upper_bound" else text

    def outcome(self, board: Board, outcome: Outcome) -> str:
        if self.lang == LANGUAGES[0]:
            written = VARIANTS[board.variant].written_result(outcome.result)
            return str(outcome).replace(outcome.result, written)
        from damcore.coach import describe_outcome

        return describe_outcome(outcome, self.lang)
