// What the card screen shows for klaverjas.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { settings } from "../lib/settings.js";
import { tool } from "../ui/buttons.js";
import { choiceField, explainedField, switchField } from "../ui/fields.js";
import { suitSign } from "./card.js";
import { breakdown, corner, isFirstTrick, scoreSheet, suitLabel, tally } from "./parts.js";
import { openTypedDeal } from "./typed-deal.js";

const SIDES = ["NS", "EW"];
const PIT_POINTS = 100;
const NAMES = { NS: "Wij", EW: "Zij" };

const sideOf = (seat) => SIDES.find((side) => side.includes(seat));
const bySide = (values) => SIDES.map((side) => values[side]);

export const klaverjas = {
  name: "klaverjas",
  title: "Klaverjas",
  seats: ["N", "E", "S", "W"],
  partner: "N",
  handSize: 8,

  options() {
    const { rules, bidding, dealerFirst, signals, length, honourFours } = settings;
    return {
      rules,
      bidding,
      first_speaker: dealerFirst ? "dealer" : "leader",
      signals,
      ...(length === "to1500" ? { target: 1500 } : { length }),
      honour_fours: honourFours,
    };
  },

  fields(onChange) {
    const dealerFirst = h("", switchField("dealerFirst", onChange));
    dealerFirst.hidden = settings.bidding !== "free";
    const onBidding = (change) => {
      dealerFirst.hidden = change.bidding !== "free";
      onChange(change);
    };
    return [
      explainedField("rules", onChange),
      explainedField("bidding", onBidding),
      dealerFirst,
      explainedField("signals", onChange),
      choiceField("length", onChange),
      switchField("honourFours", onChange),
    ];
  },

  tools: () => [tool("typed", "review", openTypedDeal)],

  detail: (state) =>
    `${t(`rules.${state.rules}`)} · ${t(state.target ? "deal.to" : "deal.of", state)}`,

  seatName: (seat) => t(seat === "S" ? "you" : `seat.${seat}`),

  speech(seat, state) {
    const call = isFirstTrick(state) && state.calls.findLast(([caller]) => caller === seat)?.[1];
    return (
      call &&
      (call === "pass" ? t("pass") : [suitSign(call), t("call.plays", { suit: t(`suit.${call}`) })])
    );
  },

  corners(state) {
    const { trump, offered, points, roem } = state;
    if (!trump) return offered && corner("left", t("offered"), suitLabel(offered));
    const taken = (side) => [
      NAMES[side],
      [roem[side] > 0 && h("small", `${roem[side]} +`), points[side]],
    ];
    return [
      corner("left", t("trump"), suitLabel(trump)),
      corner("right", t("points"), tally(SIDES.map(taken))),
    ];
  },

  /** The question for a player who is to choose trumps. */
  question({ legal, offered, calls }, onChoose) {
    const option = (call) =>
      h(
        "button.call",
        { type: "button", "data-choice": call, onclick: () => onChoose(call) },
        call === "pass"
          ? t("pass")
          : [h("span", { "aria-hidden": "true" }, suitSign(call)), t(`suit.${call}`)],
      );
    const mayPass = offered ? t("call.or.pass", { suit: t(`suit.${offered}`) }) : t("call.free");
    const heading = legal.includes("pass") ? mayPass : t("call.choose");
    const seats = calls.map(([seat]) => this.seatName(seat)).join(", ");
    return h(
      "section.announcement.calls",
      h("h2", heading),
      seats && h("p.passed", t("call.passed", { seats })),
      h(".call-options", legal.map(option)),
    );
  },

  /** What is called out when a trick is taken. */
  cry: ({ roem, winner }) => roem > 0 && t(`roem.${sideOf(winner)}`, { roem }),

  result({ sheet, phase, winner, totals }) {
    const { declarer, nat, pit, points, roem, score } = sheet.at(-1);
    const makers = sideOf(declarer);
    const ofDeal = t(pit ? `deal.pit.${pit}` : `deal.${nat ? "nat" : "made"}.${makers}`);
    const rows = [
      [t("points.cards"), ...bySide(points)],
      ["Roem", ...bySide(roem)],
      ...(pit ? [["Pit", ...SIDES.map((side) => (side === pit ? PIT_POINTS : ""))]] : []),
      [
        t("points.written"),
        ...SIDES.map((side) => (nat && side === makers ? stamp("nat") : score[side])),
      ],
    ];
    const table = breakdown(bySide(NAMES), rows);
    if (phase !== "over") {
      const text = t("standing", { score: bySide(totals).join("–") });
      return { heading: ofDeal, text, table, fate: score.NS > score.EW ? "won" : "lost" };
    }
    const fate = { NS: "won", EW: "lost" }[winner] ?? "drawn";
    return { heading: t(`boompje.${fate}`), score: bySide(totals), text: ofDeal, table, fate };
  },

  sheet(state) {
    const entry = ({ declarer, nat, pit, roem, score }, side) => {
      if (nat && sideOf(declarer) === side) return stamp("nat");
      const allRoem = nat ? roem.NS + roem.EW : roem[side];
      return [
        pit === side && h("span.stamp.pit", `pit ${PIT_POINTS}`),
        allRoem > 0 && h("small", `${allRoem} roem`),
        score[side],
      ];
    };
    const rows = Array.from({ length: state.length ?? state.number }, (_, index) => {
      const line = state.sheet[index];
      const { trump, declarer } = line ?? (index + 1 === state.number ? state : {});
      const note = declarer && t(`seat.${declarer}`);
      return { trump, note, cells: line && SIDES.map((side) => entry(line, side)) };
    });
    const totals = { name: t("total"), values: bySide(state.totals) };
    return scoreSheet(t("deal"), bySide(NAMES), rows, state.number, totals);
  },
};

function stamp(word) {
  return h(`span.stamp.${word}`, word);
}
