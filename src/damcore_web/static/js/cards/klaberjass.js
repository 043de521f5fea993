// What the card screen shows for Klaberjass.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { settings } from "../lib/settings.js";
import { choiceField, switchField } from "../ui/fields.js";
import { cardChip, cardFace } from "./card.js";
import { breakdown, corner, isFirstTrick, scoreSheet, suitLabel, tally } from "./parts.js";

const SEATS = ["S", "N"];

const nameOf = (seat) => t(seat === "S" ? "you" : "computer");
const bySeat = (values) => SEATS.map((seat) => values[seat]);

export const klaberjass = {
  name: "klaberjass",
  title: "Klaberjass",
  seats: SEATS,
  handSize: 9,

  options: () => ({ target: settings.target, ten_low: settings.tenLow }),

  fields: (onChange) => [choiceField("target", onChange), switchField("tenLow", onChange)],

  detail: (state) => `${t("round.of", state)}${state.ten_low ? ` · ${t("tenLow.on")}` : ""}`,

  seatName: nameOf,

  speech: (seat, state) => isFirstTrick(state) && announcement(seat, state),

  corners({ trump, turned, points, sequence_points: bonus, ten_low: isTenLow }) {
    const taken = (seat) => [
      nameOf(seat),
      [bonus[seat] > 0 && h("small", `${bonus[seat]} +`), points[seat]],
    ];
    return [
      corner("left", t("trump"), [suitLabel(trump), isTenLow && h("small", t("tenLow.on"))]),
      h(".stock", { title: t("turned") }, cardFace(turned)),
      corner("right", t("points"), tally(SEATS.map(taken))),
    ];
  },

  cry: () => null,

  result({ sheet, phase, winner, totals }) {
    const round = sheet.at(-1);
    const fateOf = (seat) => ({ S: "won", N: "lost" })[seat] ?? "drawn";
    const ofRound = t(`round.${fateOf(round.winner)}`);
    const table = breakdown(SEATS.map(nameOf), [
      [t("points.cards"), ...bySeat(round.points)],
      [t("sequences"), ...bySeat(round.sequence_points)],
      [t("total"), ...bySeat(round.score)],
    ]);
    if (phase !== "over") {
      const text = t("standing", { score: bySeat(totals).join("–") });
      return { heading: ofRound, text, table, fate: fateOf(round.winner) };
    }
    return {
      heading: t(`end.${fateOf(winner)}`),
      score: bySeat(totals),
      text: ofRound,
      table,
      fate: fateOf(winner),
    };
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
    const totals = { name: t("points.game"), values: bySeat(state.totals) };
    return [
      sequences(state),
      scoreSheet(t("round"), SEATS.map(nameOf), rows, state.number, totals),
    ];
  },
};

/** What a seat said of its best sequence: no more than it took to settle whose is better. */
function announcement(seat, { announcements }) {
  const { length, top, in_trumps: inTrumps } = announcements[seat];
  if (!length) return t("sequence.none");
  return [
    t("sequence.length", { length }),
    top && t("sequence.top", { rank: t(`rank.${top}`) }),
    inTrumps !== null && t(inTrumps ? "sequence.trumps" : "sequence.plain"),
  ]
    .filter(Boolean)
    .join(", ");
}

function sequences(state) {
  const row = (seat) => {
    const runs = state.sequences[seat].map((run) => h("span.run", run.map(cardChip)));
    const isBeaten = !runs.length && state.announcements[seat].length > 0;
    const said = h("span", announcement(seat, state), isBeaten && ` (${t("sequence.beaten")})`);
    const points = state.sequence_points[seat];
    return [
      h("dt", nameOf(seat)),
      h("dd", runs.length ? runs : said, points > 0 && h("strong", `+${points}`)),
    ];
  };
  return h("section.sequences", h("h2", t("sequences")), h("dl", SEATS.map(row)));
}
