// The rules in short. A section lists its heading, paragraphs, and a diagram or rows of cards.

import { _, pgettext } from "../lib/language.js";

const squares = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);
const START = `W:W${squares(31, 50)}:B${squares(1, 20)}`;
const diagram = (fen, ...routes) => ({ fen, routes });

const order = () => [
  _("Order and points"),
  _(
    "The highest trump takes the trick, or else the highest card of the suit that was led. The last trick is worth 10 more.",
  ),
  { name: _("Trumps"), cards: "JH 9H AH TH KH QH 8H 7H", points: [20, 14, 11, 10, 4, 3, 0, 0] },
  { name: _("Other suits"), cards: "AS TS KS QS JS 9S 8S 7S", points: [11, 10, 4, 3, 2, 0, 0, 0] },
];

const asInDammen = () => [_("The rest"), _("Everything else is as in dammen.")];

const frisianSections = () => [
  [
    _("Capturing in eight directions"),
    _(
      "Pieces move diagonally, as in dammen. But they also capture along rows and columns, from dark square to dark square, and so a piece on the edge can be taken too.",
    ),
    diagram("W:W38:B3,19,28", "38-18-20"),
  ],
  [
    _("The greatest worth"),
    _(
      "You must make the capture that is worth most. A king is worth more than one man, but just less than two. If a king and a man can take the same worth, the king must capture.",
    ),
  ],
  [
    _("Three moves for a king"),
    _(
      "As long as you have a man, the same king may make at most three moves in a row without capturing. After a capture, or a move with another piece, it is free again.",
    ),
  ],
  [
    _("Draws"),
    _(
      "With no men left, two kings have seven moves to beat one, and one king each is a draw after two moves each. So is the same position for the third time.",
    ),
  ],
];

export const rulebook = () => ({
  international: {
    title: _("Dammen"),
    summary: _(
      "International draughts: twenty men each on a board of 10×10. You win when your opponent cannot move.",
    ),
    sections: [
      [
        _("Moving"),
        _(
          "White begins. A man moves one square diagonally forward. The dark squares are numbered 1 to 50: a move is written 32-28, and a capture 28x19.",
        ),
        diagram(START, "32-28", "32-27"),
      ],
      [
        _("Capturing"),
        _(
          "Capturing is compulsory, forward or backward: jump over an enemy piece to the free square behind it, and go on jumping while you can.",
        ),
        _(
          "You must take the most pieces that you can; a king counts as one. They come off only after the move, and none is jumped twice.",
        ),
        diagram("W:W37,43,48:B3,8,23,24,32", "37-28-19-30"),
      ],
      [
        _("Kings"),
        _(
          "A man that ends its move on the far row becomes a king. A king moves any distance along a diagonal, captures from afar, and may land on any free square behind the piece.",
        ),
        diagram("W:WK46:B6,30,32", "46-19-35"),
      ],
      [
        _("Draws"),
        _(
          "The game is drawn when a position occurs for the third time, or after 25 moves each by kings only without a capture.",
        ),
        _(
          "With three pieces or fewer, a king among them, you have 16 moves to catch a lone king. One king each is a draw unless one side wins by force. Under FMJD rules, one or two pieces get five moves instead.",
        ),
      ],
    ],
  },
  american: {
    title: _("Checkers"),
    summary: _(
      "American checkers: twelve men each on a board of 8×8. You win when your opponent cannot move.",
    ),
    sections: [
      [
        _("Moving and capturing"),
        _("Black begins. A man moves one square diagonally forward, and captures forward only."),
        _(
          "Capturing is compulsory and a jump must be completed, but you may choose any capture, not only the longest.",
        ),
        diagram("B:W14,22,29,31:B2,3,10", "10-17-26"),
      ],
      [
        _("Kings"),
        _(
          "A man that reaches the far row becomes a king, and its move ends there. A king moves and captures one step at a time, in every diagonal direction.",
        ),
        diagram("B:W29,30:BK18", "18-14", "18-15", "18-22", "18-23"),
      ],
      [
        _("Draws"),
        _(
          "The game is drawn when a position occurs for the third time, or after 40 moves each by kings only without a capture.",
        ),
      ],
    ],
  },
  frisian: {
    title: _("Frisian draughts"),
    summary: _(
      "The game of Friesland: twenty men each, which capture straight as well as diagonally. You win when your opponent cannot move.",
    ),
    sections: [...frisianSections(), asInDammen()],
  },
  frysk: {
    title: _("Frysk!"),
    summary: _("Frisian draughts with five men each. You win when your opponent cannot move."),
    sections: [
      [
        _("The start"),
        _("Each side has only its back row. White begins."),
        diagram("W:W46,47,48,49,50:B1,2,3,4,5"),
      ],
      ...frisianSections(),
      asInDammen(),
    ],
  },
  killer: {
    title: _("Killer"),
    summary: _("Dammen with one more rule, by which far fewer endings are drawn."),
    sections: [
      [
        _("Stopping behind a king"),
        _(
          "If the last piece that you capture is a king, you must stop on the square just behind it. So two kings can catch one.",
        ),
        diagram("W:WK46:B6,K28", "46-23"),
      ],
      asInDammen(),
    ],
  },
  breakthrough: {
    title: _("Breakthrough"),
    summary: _("Dammen as a race: the first to make a king wins."),
    sections: [
      [
        _("Winning"),
        _(
          "You win as soon as one of your men ends a move on the far row, or when your opponent cannot move. There are no draws.",
        ),
        diagram("W:W7,38,44:B14,19,36", "7-1", "7-2"),
      ],
      asInDammen(),
    ],
  },
  antidraughts: {
    title: _("Antidraughts"),
    summary: _("Dammen turned round: you win when you cannot move."),
    sections: [
      [
        _("Winning"),
        _(
          "You win when it is your turn and you have no piece left, or none that can move. Capturing is compulsory, so you can make your opponent take your men.",
        ),
        _("The only draw is the same position for the third time."),
        diagram("W:W32:B12,23", "32-28"),
      ],
      asInDammen(),
    ],
  },
  klaverjas: {
    title: _("Klaverjas"),
    summary: _(
      "A trick-taking game for two pairs, with eight cards each. You and North play against West and East, over 16 deals or to 1,500 points.",
    ),
    sections: [
      [
        _("Choosing trumps"),
        _(
          "The player to the dealer's left names trumps and leads. Or a suit is turned up, which each in turn may play or pass; if all pass, the first player names another. With free choice, each in turn names any suit or passes, and if all pass the first must choose. The side that chose must make the deal.",
        ),
      ],
      order(),
      [
        _("Which card may you play?"),
        _(
          "Follow suit if you can. When trumps are led, play a higher trump than any in the trick if you have one.",
        ),
        _(
          "Rotterdam: if you cannot follow, you must trump, higher if you can and otherwise lower, even when your partner is winning.",
        ),
        _(
          "Amsterdam: you must trump or overtrump only when an opponent is winning, and you undertrump only with nothing else left.",
        ),
      ],
      [
        _("Roem"),
        _(
          "Some combinations within one trick earn extra points for the side that takes it. Runs follow the order 7 8 9 10 J Q K A. Four of a kind is 100, and four jacks 200.",
        ),
        { name: _("Three in a row: 20"), cards: "8C 9C TC" },
        { name: _("Four in a row: 50"), cards: "9D TD JD QD" },
        { name: _("Stuk, in trumps: 20"), cards: "QH KH" },
      ],
      [
        _("Signals"),
        _(
          "When you cannot follow suit and your partner is winning the trick, your discard says something. A 7, 8 or 9 means: I hold the highest card of this suit, so lead it. A 10, jack, queen or king means: I do not. The ace of a suit that has not been led means: I hold its ten.",
        ),
        _(
          "A maker whose first lead is a 7, 8 or 9 outside trumps holds the jack of trumps, and wants trumps back (kleintje boer). Signals are habits, not duties, and the opponents read them too.",
        ),
      ],
      [
        _("Nat and pit"),
        _(
          "The side that chose trumps needs more points than the other, roem included. Otherwise it is nat: it scores nothing, and the others get 162 and all the roem. Taking all eight tricks is pit, worth 100 more.",
        ),
      ],
    ],
  },
  klaberjass: {
    title: _("Klaberjass"),
    summary: _(
      "A relative of klaverjas for two players, with nine cards each. The first to win six rounds wins.",
    ),
    sections: [
      [
        _("Dealing and playing"),
        _(
          "One card is turned up and sets trumps; it stays out of play, as do the 13 that nobody gets. The player who did not deal leads.",
        ),
        _(
          "Follow suit if you can, and otherwise play anything. You never have to trump or to play higher.",
        ),
      ],
      [
        _("Sequences"),
        _(
          "Before play, both say how long their best run in one suit is. The longer one is better, then the higher one, then the one in trumps. Whoever has the best shows and scores all of theirs, and the other none; on a perfect tie both do.",
        ),
        { name: pgettext("klaberjass", "Three in a row: 20"), cards: "9S TS JS" },
        { name: _("Four or more: 50"), cards: "JD QD KD AD" },
      ],
      order(),
      [
        _("Game points"),
        _(
          "The higher total of cards and sequences wins the round, and one game point. A tie gives none.",
        ),
      ],
    ],
  },
});
