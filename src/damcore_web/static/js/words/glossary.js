// Each entry is the Dutch word, then what it means in English and in Dutch.

export default [
  {
    heading: ["At the board", "Op het bord"],
    entries: [
      [
        "dammen",
        "Draughts on the 10×10 board; also the plural of dam.",
        "Het spel op het bord van 10×10; ook het meervoud van dam.",
      ],
      ["schijf", "A man: an ordinary piece.", "Een gewoon stuk, dat één veld vooruit schuift."],
      [
        "dam",
        "A king: a man that reached the far row and was crowned with a second piece.",
        "Een schijf die de overkant heeft gehaald en een tweede schijf op zich kreeg.",
      ],
      [
        "slaan",
        "To capture, by jumping over a piece.",
        "Een stuk van de ander nemen door eroverheen te springen.",
      ],
      [
        "meerslag",
        "The rule that you must take the most pieces.",
        "De regel dat je de meeste stukken moet slaan.",
      ],
      [
        "combinatie",
        "A shot: giving pieces away by force to win more back.",
        "Gedwongen stukken weggeven om er meer voor terug te slaan.",
      ],
      ["remise", "A draw.", "Een partij die onbeslist eindigt."],
    ],
  },
  {
    heading: ["At the card table", "Aan de kaarttafel"],
    entries: [
      ["troef", "Trumps: the suit that beats the others.", "De kleur die boven de andere gaat."],
      [
        "slag",
        "A trick: one card from each player.",
        "Eén kaart van elke speler; de hoogste haalt ze binnen.",
      ],
      [
        "jas en nel",
        "The jack and the nine of trumps, the two highest cards.",
        "De troefboer en de troefnegen, de twee hoogste kaarten.",
      ],
      [
        "roem",
        "Bonus points for a run, stuk or four of a kind within a trick.",
        "Extra punten voor een reeks, stuk of vier gelijke kaarten in een slag.",
      ],
      [
        "stuk",
        "The king and queen of trumps in one trick: 20 roem.",
        "Heer en vrouw van troef in één slag: 20 roem.",
      ],
      [
        "nat",
        "“Wet”: the side that chose trumps fell short, and scores nothing.",
        "Wie troef koos en niet de meeste punten haalt, is nat en krijgt niets.",
      ],
      ["pit", "Taking all eight tricks: 100 more.", "Alle acht slagen halen: 100 extra."],
      [
        "wij en zij",
        "“We” and “they”: the two columns of the score sheet.",
        "De twee kolommen van het scoreblad: jij met je maat, en de tegenpartij.",
      ],
      [
        "maat",
        "Your partner, who sits opposite you.",
        "De speler tegenover je, met wie je samen speelt.",
      ],
      [
        "seinen",
        "Telling partner what you hold by the card that you discard or lead.",
        "Je maat laten weten wat je hebt, met de kaart die je weggooit of waarmee je uitkomt.",
      ],
      ["boompje", "A match of 16 deals.", "Een partij van 16 spellen."],
    ],
  },
];
