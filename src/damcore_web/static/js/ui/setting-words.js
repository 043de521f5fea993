// The name of each setting and, where they need words, the names of its values and notes on them.

import { _, pgettext } from "../lib/language.js";

/** @type {Record<string, () => {name: string, values?: Record<string, string>, notes?: Record<string, string>}>} */
export const SETTING_WORDS = {
  lang: () => ({ name: _("Language") }),
  theme: () => ({
    name: _("Appearance"),
    values: {
      system: pgettext("appearance", "Automatic"),
      light: pgettext("appearance", "Light"),
      dark: pgettext("appearance", "Dark"),
    },
  }),
  coach: () => ({ name: _("The coach judges my moves and cards") }),
  pace: () => ({
    name: _("Pace"),
    values: {
      slow: pgettext("pace", "Calm"),
      normal: pgettext("pace", "Normal"),
      fast: pgettext("pace", "Fast"),
    },
  }),
  variant: () => ({
    name: _("Rules of the board game"),
    values: {
      international: _("Dammen"),
      american: _("Checkers"),
      frisian: pgettext("tab", "Frisian"),
      frysk: _("Frysk!"),
      killer: _("Killer"),
      breakthrough: _("Breakthrough"),
      antidraughts: pgettext("tab", "Antidraughts"),
    },
    notes: {
      international: _("International draughts, 10×10"),
      american: _("American rules, 8×8"),
      frisian: _("Captures along rows and columns too"),
      frysk: _("Frisian with five men each"),
      killer: _("Stop just behind a captured king"),
      breakthrough: _("The first king wins"),
      antidraughts: _("Whoever cannot move wins"),
    },
  }),
  board: () => ({
    name: _("Board"),
    values: { wood: _("Walnut"), delft: _("Delft blue"), green: _("Green") },
  }),
  numbers: () => ({ name: _("Square numbers") }),
  marks: () => ({ name: _("Mark legal moves") }),
  engine: () => ({ name: _("Engine") }),
  side: () => ({ name: _("You play") }),
  level: () => ({ name: _("Level") }),
  drawRules: () => ({
    name: _("Draw rules"),
    values: { club: _("Club"), fmjd: _("FMJD") },
    notes: {
      club: _("Sixteen moves to catch a lone king; one king each is a draw at once."),
      fmjd: _("Sixteen moves to catch a lone king with three pieces, five with fewer."),
    },
  }),
  cardLevel: () => ({
    name: _("Level"),
    values: {
      random: pgettext("card level", "Novice"),
      rules: pgettext("card level", "Café"),
      flat: pgettext("card level", "Keen"),
      full: pgettext("card level", "Strong"),
    },
    notes: {
      random: _("Plays any legal card."),
      rules: _("Plays by rules of thumb."),
      flat: _("Tries its cards out on many possible deals."),
      full: _("Draws conclusions from the play, and works out the last tricks."),
    },
  }),
  rules: () => ({
    name: _("Rules"),
    values: { rotterdam: _("Rotterdam"), amsterdam: _("Amsterdam") },
    notes: {
      rotterdam: _("If you cannot follow suit you must trump, even your partner's trick."),
      amsterdam: _("You need not trump a trick that your partner is winning."),
    },
  }),
  bidding: () => ({
    name: _("Choosing trumps"),
    values: { forced: _("Leader chooses"), turned: _("Play or pass"), free: _("Free choice") },
    notes: {
      forced: _("The player who leads must name trumps."),
      turned: _("A suit is turned up and offered to each player in turn."),
      free: _("Each player in turn names any suit, or passes. If all pass, the first must choose."),
    },
  }),
  dealerFirst: () => ({ name: _("The dealer speaks first") }),
  signals: () => ({
    name: _("Signals"),
    values: { standard: pgettext("signals", "Standard"), none: pgettext("signals", "None") },
    notes: {
      standard: _(
        "A 7, 8 or 9 discarded on your partner's trick asks for that suit. All levels but Novice give and read signals.",
      ),
      none: _("Nobody gives or reads signals."),
    },
  }),
  length: () => ({ name: _("Deals"), values: { to1500: _("To 1,500") } }),
  honourFours: () => ({ name: _("Four sevens, eights or nines are no roem") }),
  target: () => ({ name: _("Game points to win") }),
  tenLow: () => ({ name: _("The ten ranks below the jack") }),
};

/**
 * @param {string} setting
 * @param {string | number} value
 */
export function valueName(setting, value) {
  return SETTING_WORDS[setting]().values?.[value] ?? String(value);
}
