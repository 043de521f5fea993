// The games of the 10×10 board other than dammen: how their rules differ.

import { _ } from "../lib/language.js";

/**
 * @param {string} heading
 * @param {string[]} text
 * @param {string} fen
 * @param {number[][]} routes
 */
const section = (heading, text, fen = "", ...routes) => ({
  heading,
  text,
  diagram: fen && { fen, routes },
});

const asInDammen = () => section(_("The rest"), [_("Everything else is as in dammen.")]);

const frisianSections = () => [
  section(
    _("Capturing in eight directions"),
    [
      _(
        "Pieces move diagonally, as in dammen. But they also capture along rows and columns, from dark square to dark square, and so a piece on the edge can be taken too.",
      ),
    ],
    "W:W38:B3,19,28",
    [38, 18, 20],
  ),
  section(_("The greatest worth"), [
    _(
      "You must make the capture that is worth most. A king is worth more than one man, but just less than two. If a king and a man can take the same worth, the king must capture.",
    ),
  ]),
  section(_("Three moves for a king"), [
    _(
      "As long as you have a man, the same king may make at most three moves in a row without capturing. After a capture, or a move with another piece, it is free again.",
    ),
  ]),
  section(_("Draws"), [
    _(
      "With no men left, two kings have seven moves to beat one, and one king each is a draw after two moves each. So is the same position for the third time.",
    ),
  ]),
];

export const variantRules = () => ({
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
      section(
        _("The start"),
        [_("Each side has only its back row. White begins.")],
        "W:W46,47,48,49,50:B1,2,3,4,5",
      ),
      ...frisianSections(),
      asInDammen(),
    ],
  },
  killer: {
    title: _("Killer"),
    summary: _("Dammen with one more rule, by which far fewer endings are drawn."),
    sections: [
      section(
        _("Stopping behind a king"),
        [
          _(
            "If the last piece that you capture is a king, you must stop on the square just behind it. So two kings can catch one.",
          ),
        ],
        "W:WK46:B6,K28",
        [46, 23],
      ),
      asInDammen(),
    ],
  },
  breakthrough: {
    title: _("Breakthrough"),
    summary: _("Dammen as a race: the first to make a king wins."),
    sections: [
      section(
        _("Winning"),
        [
          _(
            "You win as soon as one of your men ends a move on the far row, or when your opponent cannot move. There are no draws.",
          ),
        ],
        "W:W7,38,44:B14,19,36",
        [7, 1],
        [7, 2],
      ),
      asInDammen(),
    ],
  },
  antidraughts: {
    title: _("Antidraughts"),
    summary: _("Dammen turned round: you win when you cannot move."),
    sections: [
      section(
        _("Winning"),
        [
          _(
            "You win when it is your turn and you have no piece left, or none that can move. Capturing is compulsory, so you can make your opponent take your men.",
          ),
          _("The only draw is the same position for the third time."),
        ],
        "W:W32:B12,23",
        [32, 28],
      ),
      asInDammen(),
    ],
  },
});
