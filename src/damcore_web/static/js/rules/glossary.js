// Each entry is the Dutch word, then what it means.

import { _ } from "../lib/language.js";

export const glossary = () => [
  {
    heading: _("At the board"),
    entries: [
      ["dammen", _("Draughts on the 10×10 board; also the plural of dam.")],
      ["schijf", _("A man: an ordinary piece.")],
      ["dam", _("A king: a man that reached the far row and was crowned with a second piece.")],
      ["slaan", _("To capture, by jumping over a piece.")],
      ["meerslag", _("The rule that you must take the most pieces.")],
      ["combinatie", _("A shot: giving pieces away by force to win more back.")],
      ["remise", _("A draw.")],
    ],
  },
  {
    heading: _("At the card table"),
    entries: [
      ["troef", _("Trumps: the suit that beats the others.")],
      ["slag", _("A trick: one card from each player.")],
      ["jas en nel", _("The jack and the nine of trumps, the two highest cards.")],
      ["roem", _("Bonus points for a run, stuk or four of a kind within a trick.")],
      ["stuk", _("The king and queen of trumps in one trick: 20 roem.")],
      ["nat", _("“Wet”: the side that chose trumps fell short, and scores nothing.")],
      ["pit", _("Taking all eight tricks: 100 more.")],
      ["wij en zij", _("“We” and “they”: the two columns of the score sheet.")],
      ["maat", _("Your partner, who sits opposite you.")],
      ["seinen", _("Telling partner what you hold by the card that you discard or lead.")],
      ["boompje", _("A match of 16 deals.")],
    ],
  },
];
