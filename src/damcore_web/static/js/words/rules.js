// The rules in short. A section has a heading, paragraphs, and perhaps a diagram or rows of cards.

import { variantRules } from "./variants.js";

const squares = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

const ORDER = {
  heading: ["Order and points", "Volgorde en punten"],
  text: [
    [
      "The highest trump takes the trick, or else the highest card of the suit that was led. The last trick is worth 10 more.",
      "De hoogste troef haalt de slag, en anders de hoogste kaart van de gevraagde kleur. De laatste slag is 10 extra waard.",
    ],
  ],
  cards: [
    {
      name: ["Trumps", "Troef"],
      cards: "JH 9H AH TH KH QH 8H 7H",
      points: [20, 14, 11, 10, 4, 3, 0, 0],
    },
    {
      name: ["Other suits", "Andere kleuren"],
      cards: "AS TS KS QS JS 9S 8S 7S",
      points: [11, 10, 4, 3, 2, 0, 0, 0],
    },
  ],
};

const international = {
  title: ["Dammen", "Dammen"],
  summary: [
    "International draughts: twenty men each on a board of 10×10. You win when your opponent cannot move.",
    "Ieder twintig schijven op een bord van 10×10. Je wint als je tegenstander niet meer kan zetten.",
  ],
  sections: [
    {
      heading: ["Moving", "Schuiven"],
      text: [
        [
          "White begins. A man moves one square diagonally forward. The dark squares are numbered 1 to 50: a move is written 32-28, and a capture 28x19.",
          "Wit begint. Een schijf schuift één veld schuin vooruit. De donkere velden zijn genummerd van 1 tot en met 50: een zet schrijf je als 32-28, een slag als 28x19.",
        ],
      ],
      diagram: {
        fen: `W:W${squares(31, 50)}:B${squares(1, 20)}`,
        routes: [
          [32, 28],
          [32, 27],
        ],
      },
    },
    {
      heading: ["Capturing", "Slaan"],
      text: [
        [
          "Capturing is compulsory, forward or backward: jump over an enemy piece to the free square behind it, and go on jumping while you can.",
          "Slaan is verplicht, vooruit en achteruit: spring over een stuk van de ander naar het lege veld erachter, en sla door zolang het kan.",
        ],
        [
          "You must take the most pieces that you can; a king counts as one. They come off only after the move, and none is jumped twice.",
          "Meerslag gaat voor: je slaat de meeste stukken, en een dam telt voor één. Ze gaan pas na de zet van het bord, en over geen stuk spring je twee keer.",
        ],
      ],
      diagram: { fen: "W:W37,43,48:B3,8,23,24,32", routes: [[37, 28, 19, 30]] },
    },
    {
      heading: ["Kings", "Dammen"],
      text: [
        [
          "A man that ends its move on the far row becomes a king. A king moves any distance along a diagonal, captures from afar, and may land on any free square behind the piece.",
          "Een schijf die zijn zet op de laatste rij eindigt, wordt een dam. Een dam schuift zo ver hij wil over een diagonaal, slaat van afstand en mag op elk vrij veld achter het stuk neerkomen.",
        ],
      ],
      diagram: { fen: "W:WK46:B6,30,32", routes: [[46, 19, 35]] },
    },
    {
      heading: ["Draws", "Remise"],
      text: [
        [
          "The game is drawn when a position occurs for the third time, or after 25 moves each by kings only without a capture.",
          "Het is remise als dezelfde stand voor de derde keer voorkomt, of na ieder 25 zetten met alleen dammen en zonder slag.",
        ],
        [
          "With three pieces or fewer, a king among them, you have 16 moves to catch a lone king. One king each is a draw unless one side wins by force. Under FMJD rules, one or two pieces get five moves instead.",
          "Met hoogstens drie stukken, waaronder een dam, heb je 16 zetten om een enkele dam te vangen. Dam tegen dam is remise, tenzij een van beiden geforceerd wint. Volgens de FMJD krijg je met één of twee stukken vijf zetten.",
        ],
      ],
    },
  ],
};

const american = {
  title: ["Checkers", "Checkers"],
  summary: [
    "American checkers: twelve men each on a board of 8×8. You win when your opponent cannot move.",
    "De Amerikaanse variant: ieder twaalf schijven op een bord van 8×8. Je wint als je tegenstander niet meer kan zetten.",
  ],
  sections: [
    {
      heading: ["Moving and capturing", "Schuiven en slaan"],
      text: [
        [
          "Black begins. A man moves one square diagonally forward, and captures forward only.",
          "Zwart begint. Een schijf schuift één veld schuin vooruit en slaat ook alleen vooruit.",
        ],
        [
          "Capturing is compulsory and a jump must be completed, but you may choose any capture, not only the longest.",
          "Slaan is verplicht en een slag maak je af, maar je mag elke slag kiezen, niet alleen de langste.",
        ],
      ],
      diagram: { fen: "B:W14,22,29,31:B2,3,10", routes: [[10, 17, 26]] },
    },
    {
      heading: ["Kings", "Dammen"],
      text: [
        [
          "A man that reaches the far row becomes a king, and its move ends there. A king moves and captures one step at a time, in every diagonal direction.",
          "Een schijf die de laatste rij haalt, wordt een dam, en daar eindigt de zet. Een dam schuift en slaat één stap tegelijk, in elke schuine richting.",
        ],
      ],
      diagram: {
        fen: "B:W29,30:BK18",
        routes: [
          [18, 14],
          [18, 15],
          [18, 22],
          [18, 23],
        ],
      },
    },
    {
      heading: ["Draws", "Remise"],
      text: [
        [
          "The game is drawn when a position occurs for the third time, or after 40 moves each by kings only without a capture.",
          "Het is remise als dezelfde stand voor de derde keer voorkomt, of na ieder 40 zetten met alleen dammen en zonder slag.",
        ],
      ],
    },
  ],
};

const klaverjas = {
  title: ["Klaverjas", "Klaverjas"],
  summary: [
    "A trick-taking game for two pairs, with eight cards each. You and North play against West and East, over 16 deals or to 1,500 points.",
    "Een slagenspel voor twee paren, met ieder acht kaarten. Jij speelt met Noord tegen West en Oost, 16 spellen lang of tot 1500 punten.",
  ],
  sections: [
    {
      heading: ["Choosing trumps", "Troef kiezen"],
      text: [
        [
          "The player to the dealer's left names trumps and leads. Or a suit is turned up, which each in turn may play or pass; if all pass, the first player names another. With free choice, each in turn names any suit or passes, and if all pass the first must choose. The side that chose must make the deal.",
          "De speler links van de gever kiest troef en komt uit. Of er wordt een kleur gedraaid, die ieder om de beurt mag spelen; past iedereen, dan kiest de eerste speler een andere. Bij vrije keuze kiest ieder om de beurt een kleur of past, en moet de eerste kiezen als iedereen past. Wie troef kiest, moet het spel halen.",
        ],
      ],
    },
    ORDER,
    {
      heading: ["Which card may you play?", "Welke kaart mag je spelen?"],
      text: [
        [
          "Follow suit if you can. When trumps are led, play a higher trump than any in the trick if you have one.",
          "Beken kleur als je kunt. Wordt er troef gevraagd, dan moet je overtroeven als dat kan.",
        ],
        [
          "Rotterdam: if you cannot follow, you must trump, higher if you can and otherwise lower, even when your partner is winning.",
          "Rotterdams: kun je niet bekennen, dan moet je troeven, hoger als het kan en anders lager, ook als de slag aan je maat ligt.",
        ],
        [
          "Amsterdam: you must trump or overtrump only when an opponent is winning, and you undertrump only with nothing else left.",
          "Amsterdams: troeven of overtroeven moet alleen als de slag aan de tegenpartij ligt, en ondertroeven doe je pas als je niets anders hebt.",
        ],
      ],
    },
    {
      heading: ["Roem", "Roem"],
      text: [
        [
          "Some combinations within one trick earn extra points for the side that takes it. Runs follow the order 7 8 9 10 J Q K A. Four of a kind is 100, and four jacks 200.",
          "Sommige combinaties in één slag geven extra punten aan wie hem haalt. Reeksen volgen de volgorde 7 8 9 10 B V H A. Vier gelijke kaarten zijn 100, vier boeren 200.",
        ],
      ],
      cards: [
        { name: ["Three in a row: 20", "Driekaart: 20"], cards: "8C 9C TC" },
        { name: ["Four in a row: 50", "Vierkaart: 50"], cards: "9D TD JD QD" },
        { name: ["Stuk, in trumps: 20", "Stuk, in troef: 20"], cards: "QH KH" },
      ],
    },
    {
      heading: ["Signals", "Seinen"],
      text: [
        [
          "When you cannot follow suit and your partner is winning the trick, your discard says something. A 7, 8 or 9 means: I hold the highest card of this suit, so lead it. A 10, jack, queen or king means: I do not. The ace of a suit that has not been led means: I hold its ten.",
          "Kun je niet bekennen en ligt de slag aan je maat, dan zegt je kaart iets. Een 7, 8 of 9 (opseinen): ik heb de hoogste van deze kleur, kom ermee uit. Een 10, boer, vrouw of heer (afseinen): die heb ik niet. De aas van een kleur die nog niet gevraagd is (aas seinen): ik heb de tien.",
        ],
        [
          "A maker whose first lead is a 7, 8 or 9 outside trumps holds the jack of trumps, and wants trumps back (kleintje boer). Signals are habits, not duties, and the opponents read them too.",
          "Komt iemand van de spelende partij voor het eerst uit met een 7, 8 of 9 buiten troef, dan heeft hij de troefboer en wil hij troef terug (kleintje boer). Seinen is een gewoonte, geen plicht, en de tegenpartij let er ook op.",
        ],
      ],
    },
    {
      heading: ["Nat and pit", "Nat en pit"],
      text: [
        [
          "The side that chose trumps needs more points than the other, roem included. Otherwise it is nat: it scores nothing, and the others get 162 and all the roem. Taking all eight tricks is pit, worth 100 more.",
          "Wie troef koos, heeft meer punten nodig dan de tegenpartij, roem meegeteld. Anders ben je nat: je krijgt niets, en de anderen 162 en alle roem. Alle acht slagen halen heet pit en geeft 100 extra.",
        ],
      ],
    },
  ],
};

const klaberjass = {
  title: ["Klaberjass", "Klaberjass"],
  summary: [
    "A relative of klaverjas for two players, with nine cards each. The first to win six rounds wins.",
    "Een verwant van klaverjas voor twee spelers, met ieder negen kaarten. Wie het eerst zes rondes wint, wint de partij.",
  ],
  sections: [
    {
      heading: ["Dealing and playing", "Geven en spelen"],
      text: [
        [
          "One card is turned up and sets trumps; it stays out of play, as do the 13 that nobody gets. The player who did not deal leads.",
          "Eén kaart wordt gedraaid en bepaalt de troef; die doet niet mee, net als de 13 kaarten die niemand krijgt. Wie niet gaf, komt uit.",
        ],
        [
          "Follow suit if you can, and otherwise play anything. You never have to trump or to play higher.",
          "Beken kleur als je kunt, en speel anders wat je wilt. Troeven of hoger spelen hoeft nooit.",
        ],
      ],
    },
    {
      heading: ["Sequences", "Reeksen"],
      text: [
        [
          "Before play, both say how long their best run in one suit is. The longer one is better, then the higher one, then the one in trumps. Whoever has the best shows and scores all of theirs, and the other none; on a perfect tie both do.",
          "Vooraf zegt ieder hoe lang zijn beste reeks in één kleur is. De langste wint, dan de hoogste, dan die in troef. Wie de beste heeft, toont en telt al zijn reeksen en de ander geen; zijn ze precies gelijk, dan tellen ze allebei.",
        ],
      ],
      cards: [
        { name: ["Three in a row: 20", "Drie op een rij: 20"], cards: "9S TS JS" },
        { name: ["Four or more: 50", "Vier of meer: 50"], cards: "JD QD KD AD" },
      ],
    },
    ORDER,
    {
      heading: ["Game points", "Spelpunten"],
      text: [
        [
          "The higher total of cards and sequences wins the round, and one game point. A tie gives none.",
          "Het hoogste totaal aan kaarten en reeksen wint de ronde, en één spelpunt. Bij gelijkspel krijgt niemand er een.",
        ],
      ],
    },
  ],
};

export default { international, american, ...variantRules, klaverjas, klaberjass };
