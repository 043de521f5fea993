// What the card screen shows for Klaberjass.

import { h } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { settings } from "../lib/settings.js";
import { choiceField, switchField } from "../ui/fields.js";
import { cardChip, cardFace } from "./card.js";
import { rankName } from "./names.js";
import { breakdown, corner, isFirstTrick, scoreSheet, suitLabel, tally } from "./parts.js";

const SEATS = ["S", "N"];

const nameOf = (seat) => (seat === "S" ? _("You") : _("Computer"));
const bySeat = (values) => SEATS.map((seat) => values[seat]);

export const klaberjass = {
  name: "klaberjass",
  title: "Klaberjass",
  seats: SEATS,
  handSize: 9,

  options: () => ({ target: settings.target, ten_low: settings.tenLow }),

  fields: (onChange) => [choiceField("target", onChange), switchField("tenLow", onChange)],

  detail: (state) =>
    [_("Round {number} · first to {target}", state), state.ten_low && _("ten low")]
      .filter(Boolean)
      .join(" · "),

  nextLabel: () => _("Next round"),

  seatName: nameOf,

  speech: (seat, state) => isFirstTrick(state) && announcement(seat, state),

  corners({ trump, turned, points, sequence_points: bonus, ten_low: isTenLow }) {
    return [
      corner("left", _("Trumps"), [suitLabel(trump), isTenLow && h("small", _("ten low"))]),
      h(".stock", { title: _("The card that was turned up") }, cardFace(turned)),
      tally(SEATS, nameOf, points, bonus),
    ];
  },

  cry: () => null,

  result({ sheet, phase, winner, totals }) {
    const round = sheet.at(-1);
    const fateOf = (seat) => ({ S: "won", N: "lost" })[seat] ?? "drawn";
    const ofRound = {
      won: _("You win the round"),
      lost: _("The computer wins the round"),
      drawn: _("The round is tied"),
    }[fateOf(round.winner)];
    const table = breakdown(SEATS.map(nameOf), [
      [_("Cards"), ...bySeat(round.points)],
      [_("Sequences"), ...bySeat(round.sequence_points)],
      [_("Total"), ...bySeat(round.score)],
    ]);
    if (phase !== "over") {
      const text = _("The match stands at {score}", { score: bySeat(totals).join("–") });
      return { heading: ofRound, text, table, fate: fateOf(round.winner) };
    }
    return { score: bySeat(totals), text: ofRound, table, fate: fateOf(winner) };
  },

  sheet(state) {
    const entry = ({ score, winner }, seat) => [
      seat === winner && h("span.stamp.pit", "+1"),
      score[seat],
    ];
    const rows = state.sheet.map((round) => ({
      trump: round.trump,
      cells: SEATS.map((seat) => entry(round, seat)),
    }));
    if (state.phase === "play") rows.push({ trump: state.trump });
    while (rows.length < state.target) rows.push({});
    const totals = { name: _("Game points"), values: bySeat(state.totals) };
    return [
      sequences(state),
      scoreSheet(_("Round"), SEATS.map(nameOf), rows, state.number, totals),
    ];
  },
};

/** What a seat said of its best sequence: no more than it took to settle whose is better. */
function announcement(seat, { announcements }) {
  const { length, top, in_trumps: inTrumps } = announcements[seat];
  if (!length) return _("No sequence");
  return [
    _("{length} in a row", { length }),
    top && _("{rank} high", { rank: rankName(top) }),
    inTrumps !== null && (inTrumps ? _("in trumps") : _("not in trumps")),
  ]
    .filter(Boolean)
    .join(", ");
}

function sequences(state) {
  const row = (seat) => {
    const runs = state.sequences[seat].map((run) => h("span.run", run.map(cardChip)));
    const isBeaten = !runs.length && state.announcements[seat].length > 0;
    const said = h(
      "span",
      announcement(seat, state),
      isBeaten && [" (", pgettext("sequence", "beaten"), ")"],
    );
    const points = state.sequence_points[seat];
    return [
      h("dt", nameOf(seat)),
      h("dd", runs.length ? runs : said, points > 0 && h("strong", `+${points}`)),
    ];
  };
  return h("section.sequences", h("h2", _("Sequences")), h("dl.holdings", SEATS.map(row)));
}
