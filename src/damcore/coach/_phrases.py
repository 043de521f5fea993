"""Every sentence of an explanation: English, then Dutch."""

from ._positional_phrases import POSITIONAL_PHRASES

PHRASES = POSITIONAL_PHRASES | {
    # What an error allows.
    "allows": (
        "{move} allows {reply} and loses {net}: {line}.",
        "{move} laat {reply} toe en verliest {net}: {line}.",
    ),
    "allows_shot": (
        "{move} allows the shot {reply} and loses {net}: {line}.",
        "{move} laat de combinatie met {reply} toe en verliest {net}: {line}.",
    ),
    "allows_slowly": (
        "{move} allows {reply} and loses {net}; with the best defence found, play goes {line}.",
        "{move} laat {reply} toe en verliest {net}; bij het beste gevonden verweer volgt {line}.",
    ),
    "allows_midway": (
        "After {move} comes {line}.",
        "Na {move} volgt {line}.",
    ),
    "allows_breakthrough": (
        "{move} lets {side} break through to king on {square}: {line}.",
        "{move} laat {side} doorbreken naar dam op {square}: {line}.",
    ),
    "allows_runaway": (
        "{move} lets {side} break through: after {line} the man on {square} cannot be stopped "
        "without a sacrifice.",
        "{move} laat {side} doorbreken: na {line} is de schijf op {square} zonder offer niet te "
        "stoppen.",
    ),
    "allows_runaway_shot": (
        "{move} allows a breakthrough with the sacrifice {reply}: after {line} the man on {square} "
        "cannot be stopped without a sacrifice.",
        "{move} laat een doorbraak toe met het offer {reply}: na {line} is de schijf op {square} "
        "zonder offer niet te stoppen.",
    ),
    "prevented": (
        "After {lead_in}, the natural {natural} is prevented by the shot {line}, which wins {net}.",
        "Na {lead_in} is het natuurlijke {natural} verhinderd door de combinatie {line}, die {net} "
        "wint.",
    ),
    "unprevented": (
        "{move} lets {other} play {natural}, which {that} would prevent by the shot {line}, "
        "winning {net}.",
        "{move} laat {other} {natural} spelen, wat na {that} verhinderd zou zijn door de "
        "combinatie {line}, die {net} wint.",
    ),
    "better_loses_less": (
        "{first} loses less, {net}: {line}.",
        "{first} verliest minder, {net}: {line}.",
    ),
    "better_races": (
        "After {first} {other} gets through too, but so does {side}: {line}.",
        "Na {first} breekt {other} ook door, maar {side} eveneens: {line}.",
    ),
    "better_delays": (
        "After {first} it takes {side} longer: {line}.",
        "Na {first} doet {side} er langer over: {line}.",
    ),
    "ignores_threat": (
        "That was already the threat.",
        "Dat dreigde al.",
    ),
    # What it misses.
    "misses": (
        "{move} misses {first}, which wins {net}: {line}.",
        "{move} mist {first}, waarmee {side} {net} wint: {line}.",
    ),
    "misses_shot": (
        "{move} misses the shot {first}, which wins {net}: {line}.",
        "{move} mist de combinatie met {first}, die {net} wint: {line}.",
    ),
    "misses_slowly": (
        "{move} misses {first}, which wins {net} against the best defence found: {line}.",
        "{move} mist {first}, waarmee {side} tegen de beste gevonden verdediging {net} wint: "
        "{line}.",
    ),
    "misses_midway": (
        "{move} misses {line}.",
        "{move} mist {line}.",
    ),
    "misses_breakthrough": (
        "{move} misses a breakthrough to king on {square}: {line}.",
        "{move} mist een doorbraak naar dam op {square}: {line}.",
    ),
    "misses_runaway": (
        "{move} misses a breakthrough: after {line} the man on {square} cannot be stopped without "
        "a sacrifice.",
        "{move} mist een doorbraak: na {line} is de schijf op {square} zonder offer niet te "
        "stoppen.",
    ),
    "misses_runaway_shot": (
        "{move} misses a breakthrough with the sacrifice {first}: after {line} the man on {square} "
        "cannot be stopped without a sacrifice.",
        "{move} mist een doorbraak met het offer {first}: na {line} is de schijf op {square} "
        "zonder offer niet te stoppen.",
    ),
    # What a good move does.
    "wins": (
        "{first} wins {net}: {line}.",
        "{first} wint {net}: {line}.",
    ),
    "wins_shot": (
        "{first} starts a shot that wins {net}: {line}.",
        "{first} begint een combinatie die {net} wint: {line}.",
    ),
    "wins_slowly": (
        "{first} wins {net} against the best defence found: {line}.",
        "{first} wint {net} tegen de beste gevonden verdediging: {line}.",
    ),
    "wins_midway": (
        "{side} goes on with {line}.",
        "{side} gaat verder met {line}.",
    ),
    "wins_breakthrough": (
        "{first} leads to a breakthrough to king on {square}: {line}.",
        "{first} leidt tot een doorbraak naar dam op {square}: {line}.",
    ),
    "wins_runaway": (
        "{first} leads to a breakthrough: after {line} the man on {square} cannot be stopped "
        "without a sacrifice.",
        "{first} leidt tot een doorbraak: na {line} is de schijf op {square} zonder offer niet te "
        "stoppen.",
    ),
    "wins_runaway_shot": (
        "{first} starts a combination that breaks through: after {line} the man on {square} cannot "
        "be stopped without a sacrifice.",
        "{first} begint een combinatie die doorbreekt: na {line} is de schijf op {square} "
        "zonder offer niet te stoppen.",
    ),
    "winning_sacrifice": (
        "{first} is a winning sacrifice: {line}.",
        "{first} is een winnend offer: {line}.",
    ),
    "gives_up": (
        "{move} gives up {net} after {line}; the search finds nothing clearly better.",
        "{move} kost {net} na {line}; de computer vindt niets dat duidelijk beter is.",
    ),
    "exchange": (
        "{first} exchanges {given} for {taken}: {line}.",
        "{first} ruilt {given} tegen {taken}: {line}.",
    ),
    "crowns": (
        "{move} makes a king.",
        "{move} haalt dam.",
    ),
    "threatens": (
        "{move} threatens {line}, which wins {net}.",
        "{move} dreigt {line}, met winst van {net}.",
    ),
    "threatens_breakthrough": (
        "{move} threatens {line}, with a king on {square}.",
        "{move} dreigt {line}, met dam op {square}.",
    ),
    "threatens_runaway": (
        "{move} threatens to break through with {line}.",
        "{move} dreigt door te breken met {line}.",
    ),
    "parries": (
        "{move} parries the threat {line}, which would cost {net}.",
        "{move} pareert de dreiging {line}, die {net} zou kosten.",
    ),
    "parries_breakthrough": (
        "{move} parries the threat {line}, with a king on {square}.",
        "{move} pareert de dreiging {line}, met dam op {square}.",
    ),
    "parries_runaway": (
        "{move} parries the threat of a breakthrough with {line}.",
        "{move} pareert de dreigende doorbraak met {line}.",
    ),
    # Details of a line.
    "best_defence": (
        "That is against the best defence found.",
        "Dat is tegen de beste gevonden verdediging.",
    ),
    "trade": (
        "{side} gives {given} and takes {taken}.",
        "{side} geeft {given} en slaat {taken}.",
    ),
    "trade_takes": (
        "{side} takes {taken}.",
        "{side} slaat {taken}.",
    ),
    "trade_gives": (
        "It costs {side} {given}.",
        "Dat kost {side} {given}.",
    ),
    "also_crowns": (
        "{side} also gets a king on {square}.",
        "{side} haalt bovendien dam op {square}.",
    ),
    "also_runs": (
        "{side} also breaks through: the man on {square} cannot be stopped without a sacrifice.",
        "{side} breekt bovendien door: de schijf op {square} is zonder offer niet te stoppen.",
    ),
    "other_crowns": (
        "But {side} gets a king on {square}.",
        "Maar {side} haalt dam op {square}.",
    ),
    "other_runs": (
        "But {side} is through too: the man on {square} cannot be stopped without a sacrifice.",
        "Maar ook {side} is door: de schijf op {square} is zonder offer niet te stoppen.",
    ),
    "majority": (
        "The sacrifice uses the rule of the most pieces: {other} has to play {capture}, "
        "which takes {taken}.",
        "Het offer benut de meerslag: {other} moet met {capture} {taken} slaan.",
    ),
    "worth": (
        "The sacrifice uses the rule of the greatest worth: {other} has to play {capture}, "
        "which takes {taken}.",
        "Het offer benut de slag van de hoogste waarde: {other} moet met {capture} {taken} slaan.",
    ),
    # Captures and forced moves.
    "forced_capture": (
        "Capturing is compulsory: {move} takes {taken}.",
        "Slaan is verplicht: {move} slaat {taken}.",
    ),
    "forced_majority": (
        "The capture of the most pieces is compulsory: {move} takes {taken}.",
        "Meerslag gaat voor: {move} slaat {taken}.",
    ),
    "forced_worth": (
        "The capture of the greatest worth is compulsory: {move} takes {taken}.",
        "De slag van de hoogste waarde gaat voor: {move} slaat {taken}.",
    ),
    "chosen_capture": (
        "Capturing is compulsory, in one of {count} ways: {move} takes {taken}.",
        "Slaan is verplicht en kan op {count} manieren: {move} slaat {taken}.",
    ),
    "only_move": (
        "{move} is the only legal move.",
        "{move} is de enige mogelijke zet.",
    ),
    # Wins and draws.
    "forced_win": (
        "{side} wins by force within {moves}.",
        "{side} wint geforceerd binnen {moves}.",
    ),
    "forced_loss": (
        "After {move}, {side} wins by force within {moves}.",
        "Na {move} wint {side} geforceerd binnen {moves}.",
    ),
    "forced_loss_line": (
        "After {move}, {side} wins by force within {moves}, starting with {line}.",
        "Na {move} wint {side} geforceerd binnen {moves}, te beginnen met {line}.",
    ),
    "lost_anyway": (
        "{side} wins by force, whatever {other} plays.",
        "{side} wint geforceerd, wat {other} ook speelt.",
    ),
    "missed_win": (
        "{first} would have won by force within {moves}.",
        "{first} had geforceerd gewonnen binnen {moves}.",
    ),
    "forced_win_instead": (
        "{move} keeps a winning position; {first} wins by force within {moves}.",
        "{move} houdt een gewonnen stand; {first} wint geforceerd binnen {moves}.",
    ),
    "draw_to_loss": (
        "By the endgame tables, {move} turned a draw into a loss. The draw is held by {keepers}.",
        "Volgens de eindspeltabellen maakte {move} van remise verlies. Remise blijft het na "
        "{keepers}.",
    ),
    "win_to_draw": (
        "By the endgame tables, {move} turned a win into a draw. The win is kept by {keepers}.",
        "Volgens de eindspeltabellen maakte {move} van winst remise. Gewonnen blijft het na "
        "{keepers}.",
    ),
    "win_to_loss": (
        "By the endgame tables, {move} turned a win into a loss. The win is kept by {keepers}.",
        "Volgens de eindspeltabellen maakte {move} van winst verlies. Gewonnen blijft het na "
        "{keepers}.",
    ),
    "win_thrown_away": (
        "{move} throws away the win: {first} wins by force within {moves}.",
        "{move} geeft de winst uit handen: {first} wint geforceerd binnen {moves}.",
    ),
    "advantage_thrown_away": (
        "A winning advantage is gone: {side}'s score falls from {best} to {played}.",
        "Het winnende voordeel is weg: de waardering voor {side} zakt van {best} naar {played}.",
    ),
    "draw_in_line": (
        "The game is heading for a draw ({rule}): {line}.",
        "De partij loopt uit op remise ({rule}): {line}.",
    ),
    "draw_count": (
        "A draw is coming within {moves} ({rule}).",
        "Binnen {moves} is het remise ({rule}).",
    ),
    # When there is nothing to point at.
    "positional": (
        "The search prefers another move ({played} against {best} for {side}), but the coach finds "
        "no reason that it can show on the board.",
        "De computer verkiest een andere zet ({played} tegen {best} voor {side}), maar de coach "
        "vindt geen reden die op het bord te zien is.",
    ),
    "better": (
        "Better is {first}.",
        "Beter is {first}.",
    ),
    "quiet_best": (
        "{move} is a quiet move, and the engine's choice on positional grounds.",
        "{move} is een rustige zet, en op positionele gronden de keus van de computer.",
    ),
    "plain_best": (
        "{move} is the engine's choice.",
        "{move} is de keus van de computer.",
    ),
    "playable": (
        "{move} keeps about the same chances as {first}, the engine's choice.",
        "{move} houdt ongeveer dezelfde kansen als {first}, de keus van de computer.",
    ),
}

# No longer said, but still recognised in a game that is reviewed again.
RETIRED_PHRASES = {
    "positional": (
        "The difference is positional: the search finds no shot behind it ({played} against "
        "{best} for {side}).",
        "Het verschil is positioneel: de computer vindt er geen combinatie achter ({played} tegen "
        "{best} voor {side}).",
    ),
    "deep": (
        "The search expects this to cost material later on, but no short line shows it "
        "({played} against {best} for {side}).",
        "De computer verwacht dat dit later materiaal kost, maar geen korte variant toont dat "
        "({played} tegen {best} voor {side}).",
    ),
}

WORDS = {
    "sides": (("White", "Black"), ("wit", "zwart")),
    "man": (("a man", "men"), ("een schijf", "schijven")),
    "king": (("a king", "kings"), ("een dam", "dammen")),
    "move": (("one move", "moves"), ("één zet", "zetten")),
    "game": (("one game", "games"), ("één partij", "partijen")),
    "sacrifice": (("one sacrifice", "sacrifices"), ("één offer", "offers")),
    "joints": (("and", "for"), ("en", "voor")),
    "proven": (("a forced win", "a forced loss"), ("gewonnen", "verloren")),
}
NONE, OR = ("none", "geen"), ("or", "of")
THE_BETTER = ("the better", "het betere")
NUMBERS = (
    ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    ("twee", "drie", "vier", "vijf", "zes", "zeven", "acht", "negen", "tien"),
)
