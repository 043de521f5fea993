"""The sentences of positional reasons: English, then Dutch.

`side` has the burden after the move `this`, and less of it after `that`. `here` and `n` are what
was counted in the one line, `there` and `m` in the other.
"""

POSITIONAL_PHRASES = {
    "development": (
        "After {this} {side} loses development: the count of tempi ends at {n[0]:+}, against "
        "{m[0]:+} after {that}.",
        "Na {this} verliest {side} ontwikkeling: de tempotelling komt op {n[0]:+}, tegen {m[0]:+} "
        "na {that}.",
    ),
    "tempi": (
        "The position is closed, so waiting moves count. After {this} {side} has fewer: the count "
        "of tempi ends at {n[0]:+}, against {m[0]:+} after {that}.",
        "De stand is gesloten, dus wachtzetten tellen. Na {this} heeft {side} er minder: de "
        "tempotelling komt op {n[0]:+}, tegen {m[0]:+} na {that}.",
    ),
    "out_of_moves": (
        "After {this} {side} runs out of moves: the number that lose no piece at once falls to "
        "{n[0]}, against {m[0]} after {that}.",
        "Na {this} loopt {side} vast: het aantal zetten dat niet direct een stuk kost daalt tot "
        "{n[0]}, tegen {m[0]} na {that}.",
    ),
    "opposition": (
        "After {this} {other} gets the opposition ({on}): {side} is to move, and has no move that "
        "keeps the men. After {that} that is not so.",
        "Na {this} krijgt {other} de oppositie ({on}): {side} is aan zet, en heeft geen zet die de "
        "schijven behoudt. Na {that} is dat niet zo.",
    ),
    "outpost": (
        "After {this} {side} ends up with an outpost on {n[0]} that can be attacked more often "
        "than defended, {n[1]} against {n[2]}; after {that} there is none such.",
        "Na {this} houdt {side} een voorpost op {n[0]} over die vaker aangevallen dan verdedigd "
        "kan worden, {n[1]} tegen {n[2]}; na {that} is die er niet.",
    ),
    "fork_lock": (
        "After {this} {side} ends up in a fork lock ({on}); after {that} not.",
        "Na {this} raakt {side} opgesloten in een hekstelling ({on}); na {that} niet.",
    ),
    "chain_lock": (
        "After {this} {side} ends up in a chain lock ({on}); after {that} not.",
        "Na {this} raakt {side} opgesloten in een kettingstelling ({on}); na {that} niet.",
    ),
    "short_wing_lock": (
        "After {this} {side} ends up in a right wing lock ({on}); after {that} not.",
        "Na {this} belandt {side} in een korte vleugel opsluiting ({on}); na {that} niet.",
    ),
    "long_wing_lock": (
        "After {this} {side} ends up in a left wing lock ({on}); after {that} not.",
        "Na {this} belandt {side} in een lange vleugel opsluiting ({on}); na {that} niet.",
    ),
    "edge": (
        "After {this} {side} ends up with more men on the edge: {here}, against {there} after "
        "{that}.",
        "Na {this} houdt {side} meer randschijven over: {here}, tegen {there} na {that}.",
    ),
    "left_behind": (
        "After {this} {side} ends up with more men left behind: {here}, against {there} after "
        "{that}.",
        "Na {this} houdt {side} meer achtergebleven schijven over: {here}, tegen {there} na "
        "{that}.",
    ),
    "wings": (
        "After {this} the wings of {side} end up out of balance: {n[0]} on the left and {n[1]} on "
        "the right, against {m[0]} and {m[1]} after {that}.",
        "Na {this} raken de vleugels van {side} uit evenwicht: {n[0]} op de lange en {n[1]} op de "
        "korte vleugel, tegen {m[0]} en {m[1]} na {that}.",
    ),
    "centre": (
        "After {this} {side} ends up with less of the centre: {here}, against {there} after "
        "{that}.",
        "Na {this} houdt {side} minder centrum over: {here}, tegen {there} na {that}.",
    ),
    "back_row": (
        "After {this} {side} ends up with a weaker back row: {here}, against {there} after {that}.",
        "Na {this} houdt {side} een zwakkere achterste rij over: {here}, tegen {there} na {that}.",
    ),
    "crown_man": (
        "After {this} {side} ends up without the golden piece on {on} (the kroonschijf); after "
        "{that} it stays.",
        "Na {this} raakt {side} de kroonschijf op {on} kwijt; na {that} blijft die staan.",
    ),
    "long_diagonal": (
        "After {this} {other} holds the long diagonal, with the king on {on}, and {side} has yet "
        "to cross it; after {that} {other} does not hold it.",
        "Na {this} beheerst {other} de lange lijn, met de dam op {on}, en {side} moet er nog "
        "overheen; na {that} beheerst {other} die niet.",
    ),
    "long_run": (
        "{this} costs material in the long run: {side} ends up with {n[0]} against {n[1]}, and "
        "after {that} with {m[0]} against {m[1]}.",
        "{this} kost op den duur materiaal: {side} houdt {n[0]} tegen {n[1]} over, en na {that} "
        "{m[0]} tegen {m[1]}.",
    ),
    "compared": (
        "Compare the ends of {line} and of {better}.",
        "Vergelijk het slot van {line} met dat van {better}.",
    ),
}
