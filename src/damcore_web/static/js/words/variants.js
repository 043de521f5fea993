// The games of the 10×10 board other than dammen: their names, and how their rules differ.

/** @typedef {[string, string]} Words English, then Dutch. */

/**
 * @param {Words} heading
 * @param {Words[]} text
 * @param {string} fen
 * @param {number[][]} routes
 */
const section = (heading, text, fen = "", ...routes) => ({
  heading,
  text,
  diagram: fen && { fen, routes },
});

const AS_IN_DAMMEN = section(
  ["The rest", "De rest"],
  [["Everything else is as in dammen.", "Al het andere gaat zoals bij dammen."]],
);

const FRISIAN_SECTIONS = [
  section(
    ["Capturing in eight directions", "Slaan in acht richtingen"],
    [
      [
        "Pieces move diagonally, as in dammen. But they also capture along rows and columns, from dark square to dark square, and so a piece on the edge can be taken too.",
        "Stukken schuiven schuin, zoals bij dammen. Maar ze slaan ook langs rijen en kolommen, van donker veld naar donker veld, en dus kan ook een stuk aan de rand geslagen worden.",
      ],
    ],
    "W:W38:B3,19,28",
    [38, 18, 20],
  ),
  section(
    ["The greatest worth", "De hoogste waarde"],
    [
      [
        "You must make the capture that is worth most. A king is worth more than one man, but just less than two. If a king and a man can take the same worth, the king must capture.",
        "Je moet de slag nemen die het meeste waard is. Een dam is meer waard dan één schijf, maar net minder dan twee. Kunnen een dam en een schijf evenveel slaan, dan moet de dam het doen.",
      ],
    ],
  ),
  section(
    ["Three moves for a king", "Drie zetten voor een dam"],
    [
      [
        "As long as you have a man, the same king may make at most three moves in a row without capturing. After a capture, or a move with another piece, it is free again.",
        "Zolang je een schijf hebt, mag dezelfde dam hoogstens drie keer achter elkaar zetten zonder te slaan. Na een slag, of een zet met een ander stuk, is hij weer vrij.",
      ],
    ],
  ),
  section(
    ["Draws", "Remise"],
    [
      [
        "With no men left, two kings have seven moves to beat one, and one king each is a draw after two moves each. So is the same position for the third time.",
        "Zijn er geen schijven meer, dan hebben twee dammen zeven zetten om van één te winnen, en is dam tegen dam remise na ieder twee zetten. Drie keer dezelfde stand is ook remise.",
      ],
    ],
  ),
];

export const variantRules = {
  frisian: {
    title: ["Frisian draughts", "Fries dammen"],
    summary: [
      "The game of Friesland: twenty men each, which capture straight as well as diagonally. You win when your opponent cannot move.",
      "Het spel van Friesland: ieder twintig schijven, die recht én schuin slaan. Je wint als je tegenstander niet meer kan zetten.",
    ],
    sections: [...FRISIAN_SECTIONS, AS_IN_DAMMEN],
  },
  frysk: {
    title: ["Frysk!", "Frysk!"],
    summary: [
      "Frisian draughts with five men each. You win when your opponent cannot move.",
      "Fries dammen met ieder vijf schijven. Je wint als je tegenstander niet meer kan zetten.",
    ],
    sections: [
      section(
        ["The start", "De beginstand"],
        [
          [
            "Each side has only its back row. White begins.",
            "Ieder heeft alleen zijn achterste rij. Wit begint.",
          ],
        ],
        "W:W46,47,48,49,50:B1,2,3,4,5",
      ),
      ...FRISIAN_SECTIONS,
      AS_IN_DAMMEN,
    ],
  },
  killer: {
    title: ["Killer", "Killer"],
    summary: [
      "Dammen with one more rule, by which far fewer endings are drawn.",
      "Dammen met één regel erbij, waardoor veel minder eindspelen remise worden.",
    ],
    sections: [
      section(
        ["Stopping behind a king", "Stoppen achter een dam"],
        [
          [
            "If the last piece that you capture is a king, you must stop on the square just behind it. So two kings can catch one.",
            "Is het laatste stuk dat je slaat een dam, dan moet je stoppen op het veld er direct achter. Zo kunnen twee dammen er één vangen.",
          ],
        ],
        "W:WK46:B6,K28",
        [46, 23],
      ),
      AS_IN_DAMMEN,
    ],
  },
  breakthrough: {
    title: ["Breakthrough", "Doorbraak"],
    summary: [
      "Dammen as a race: the first to make a king wins.",
      "Dammen als wedloop: wie het eerst een dam haalt, wint.",
    ],
    sections: [
      section(
        ["Winning", "Winnen"],
        [
          [
            "You win as soon as one of your men ends a move on the far row, or when your opponent cannot move. There are no draws.",
            "Je wint zodra een schijf van jou zijn zet op de laatste rij eindigt, of als je tegenstander niet meer kan zetten. Remise bestaat niet.",
          ],
        ],
        "W:W7,38,44:B14,19,36",
        [7, 1],
        [7, 2],
      ),
      AS_IN_DAMMEN,
    ],
  },
  antidraughts: {
    title: ["Antidraughts", "Weggeefdammen"],
    summary: [
      "Dammen turned round: you win when you cannot move.",
      "Dammen omgekeerd: je wint als je zelf niet meer kunt zetten.",
    ],
    sections: [
      section(
        ["Winning", "Winnen"],
        [
          [
            "You win when it is your turn and you have no piece left, or none that can move. Capturing is compulsory, so you can make your opponent take your men.",
            "Je wint als je aan zet bent en geen stuk meer hebt, of geen stuk dat kan zetten. Slaan is verplicht, dus je kunt de ander dwingen je schijven te nemen.",
          ],
          [
            "The only draw is the same position for the third time.",
            "Het wordt alleen remise door drie keer dezelfde stand.",
          ],
        ],
        "W:W32:B12,23",
        [32, 28],
      ),
      AS_IN_DAMMEN,
    ],
  },
};

/**
 * @param {string} variant
 * @param {Words} name Short enough for a tab.
 * @param {Words} detail
 */
const named = (variant, name, detail) => ({
  [`game.${variant}`]: name,
  [`variant.${variant}`]: name,
  [`game.${variant}.detail`]: detail,
  [`variant.${variant}.note`]: detail.map((words) => `${words}.`),
});

export default {
  ...named(
    "frisian",
    ["Frisian", "Fries"],
    ["Captures along rows and columns too", "Slaan mag ook langs rijen en kolommen"],
  ),
  ...named(
    "frysk",
    ["Frysk!", "Frysk!"],
    ["Frisian with five men each", "Fries met ieder vijf schijven"],
  ),
  ...named(
    "killer",
    ["Killer", "Killer"],
    ["Stop just behind a captured king", "Stop direct achter een geslagen dam"],
  ),
  ...named(
    "breakthrough",
    ["Breakthrough", "Doorbraak"],
    ["The first king wins", "De eerste dam wint"],
  ),
  ...named(
    "antidraughts",
    ["Antidraughts", "Weggeven"],
    ["Whoever cannot move wins", "Wie niet meer kan zetten, wint"],
  ),
};
