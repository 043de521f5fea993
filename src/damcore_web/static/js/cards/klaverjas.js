// What the card screen shows for klaverjas.

import { h } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { settings } from "../lib/settings.js";
import { tool } from "../ui/buttons.js";
import { choiceField, explainedField, switchField } from "../ui/fields.js";
import { valueName } from "../ui/setting-words.js";
import { suitSign } from "./card.js";
import { seatName, suitName } from "./names.js";
import { breakdown, corner, isFirstTrick, scoreSheet, suitLabel, tally } from "./parts.js";
import { openTypedDeal } from "./typed-deal.js";

const SIDES = ["NS", "EW"];
const PIT_POINTS = 100;

const sideName = (side) => (side === "NS" ? _("Wij") : _("Zij"));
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

  tools: () => [tool("typed", pgettext("tool", "Review"), "review", openTypedDeal)],

  detail: (state) =>
    [
      valueName("rules", state.rules),
      state.target ? _("deal {number}, to {target}", state) : _("deal {number} of {length}", state),
    ].join(" · "),

  nextLabel: () => _("Next deal"),

  seatName: (seat) => (seat === "S" ? _("You") : seatName(seat)),

  speech(seat, state) {
    const call = isFirstTrick(state) && state.calls.findLast(([caller]) => caller === seat)?.[1];
    return (
      call &&
      (call === "pass"
        ? pgettext("call", "Pass")
        : [suitSign(call), _("I play {suit}", { suit: suitName(call) })])
    );
  },

  corners(state) {
    const { trump, offered, points, roem } = state;
    if (!trump) return offered && corner("left", _("Turned up"), suitLabel(offered));
    return [corner("left", _("Trumps"), suitLabel(trump)), tally(SIDES, sideName, points, roem)];
  },

  /** The question for a player who is to choose trumps. */
  question({ legal, offered, calls }, onChoose) {
    const option = (call) =>
      h(
        "button.call",
        { type: "button", "data-choice": call, onclick: () => onChoose(call) },
        call === "pass"
          ? pgettext("call", "Pass")
          : [h("span", { "aria-hidden": "true" }, suitSign(call)), suitName(call)],
      );
    const mayPass = offered
      ? _("Play {suit}, or pass?", { suit: suitName(offered) })
      : _("Choose trumps, or pass");
    const heading = legal.includes("pass") ? mayPass : _("Choose trumps");
    const seats = calls.map(([seat]) => this.seatName(seat)).join(", ");
    return h(
      "section.announcement.calls",
      h("h2", heading),
      seats && h("p.passed", _("Passed: {seats}", { seats })),
      h(".call-options", legal.map(option)),
    );
  },

  /** What is called out when a trick is taken. */
  cry: ({ roem, winner }) =>
    roem > 0 &&
    (sideOf(winner) === "NS"
      ? _("{roem} roem for us!", { roem })
      : _("{roem} roem for them", { roem })),

  result({ sheet, phase, winner, totals }) {
    const { declarer, nat, pit, points, roem, score } = sheet.at(-1);
    const makers = sideOf(declarer);
    const ofDeal = pit
      ? { NS: _("Pit! Every trick is ours"), EW: _("Pit: they took every trick") }[pit]
      : nat
        ? { NS: _("We are nat"), EW: _("They are nat!") }[makers]
        : { NS: _("We made it"), EW: _("They made it") }[makers];
    const rows = [
      [_("Cards"), ...bySide(points)],
      [_("Roem"), ...bySide(roem)],
      ...(pit ? [[_("Pit"), ...SIDES.map((side) => (side === pit ? PIT_POINTS : ""))]] : []),
      [
        pgettext("score sheet", "Score"),
        ...SIDES.map((side) => (nat && side === makers ? natStamp() : score[side])),
      ],
    ];
    const table = breakdown(SIDES.map(sideName), rows);
    if (phase !== "over") {
      const text = _("The match stands at {score}", { score: bySide(totals).join("–") });
      return { heading: ofDeal, text, table, fate: score.NS > score.EW ? "won" : "lost" };
    }
    const fate = { NS: "won", EW: "lost" }[winner] ?? "drawn";
    const heading = {
      won: _("We win the match!"),
      lost: _("They win the match"),
      drawn: _("The match is tied"),
    }[fate];
    return { heading, score: bySide(totals), text: ofDeal, table, fate };
  },

  sheet(state) {
    const entry = ({ declarer, nat, pit, roem, score }, side) => {
      if (nat && sideOf(declarer) === side) return natStamp();
      const allRoem = nat ? roem.NS + roem.EW : roem[side];
      return [
        pit === side && h("span.stamp.pit", _("pit {points}", { points: PIT_POINTS })),
        allRoem > 0 && h("small", _("{roem} roem", { roem: allRoem })),
        score[side],
      ];
    };
    const rows = Array.from({ length: state.length ?? state.number }, (_, index) => {
      const line = state.sheet[index];
      const { trump, declarer } = line ?? (index + 1 === state.number ? state : {});
      const note = declarer && seatName(declarer);
      return { trump, note, cells: line && SIDES.map((side) => entry(line, side)) };
    });
    const totals = { name: _("Total"), values: bySide(state.totals) };
    return scoreSheet(
      pgettext("score sheet", "Deal"),
      SIDES.map(sideName),
      rows,
      state.number,
      totals,
    );
  },
};

function natStamp() {
  return h("span.stamp.nat", _("nat"));
}
