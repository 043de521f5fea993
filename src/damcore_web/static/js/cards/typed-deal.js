// The review of a klaverjas deal from a real table, typed one trick to a line.

import { Activity } from "../lib/activity.js";
import { fill, h } from "../lib/dom.js";
import { _, locale, pgettext } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { load, save } from "../lib/storage.js";
import { button, primaryButton } from "../ui/buttons.js";
import { ERRORS, VERDICT_MARKS, verdictName } from "../ui/coach-box.js";
import { Dialog } from "../ui/dialog.js";
import { choiceField } from "../ui/fields.js";
import { valueName } from "../ui/setting-words.js";
import { cardChip } from "./card.js";
import { withCards } from "./coaching.js";
import { seatName, suitName } from "./names.js";
import { breakdown } from "./parts.js";

/** @typedef {{seat: string, card: string, verdict: string, explanation: string, remark?: string}} Judged */
/**
 * @typedef {object} Review
 * @property {string} trump
 * @property {string} declarer
 * @property {string} rules Like the signals: those of the text if it names any, else the chosen ones.
 * @property {string} signals
 * @property {Record<string, string[]>} hands
 * @property {{score: Record<string, number>, nat: boolean, pit: string | null} | null} result
 * @property {Judged[]} calls
 * @property {Judged[]} cards
 * @property {Record<string, {faults: number, points: number, match: number}>} costs By kind.
 * @property {string[]} notes On how the text was read.
 */

const DRAFT = "typed deal";
const DRAFT_FORMAT = "damcore typed deal";

export function openTypedDeal() {
  const dialog = new Dialog();
  const reading = new Activity(dialog.lifetime);
  const conditions = { rules: settings.rules, signals: settings.signals };
  const note = (/** @type {object} */ change) => Object.assign(conditions, change);
  const text = h("textarea", {
    rows: 9,
    autofocus: true,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": _("Review a deal from a real table"),
    placeholder: _("South plays hearts, West leads\nAD 9D KD 8D\nAS QS 9S 8S\n…"),
    // A deal is a lot of typing to lose to a stray click or a closed tab.
    oninput: () => save(DRAFT, DRAFT_FORMAT, { text: text.value }),
  });
  text.value = load(DRAFT, DRAFT_FORMAT)?.text ?? "";
  const findings = h(".findings.stack", { role: "status" });
  const refuse = (/** @type {string} */ problem) =>
    fill(findings, h("p.warning", _("This cannot be reviewed: {problem}", { problem })));
  const read = () =>
    reading.run(async (signal) => {
      fill(findings, h("p.thinking", _("Having a look")));
      const found = await listen("cards/review", { text: text.value, ...conditions }, signal);
      if (found.problem) refuse(found.problem);
      else fill(findings, reviewOf(found));
      findings.scrollIntoView({ block: "start" });
    });
  const fields = [choiceField("rules", note), choiceField("signals", note)];
  dialog.show(
    _("Review a deal from a real table"),
    [
      h(
        "p.note",
        _(
          "Say who plays which suit and who leads. Then give the eight tricks, one to a line, with the cards in the order played.",
        ),
      ),
      text,
      fields,
      findings,
    ],
    [
      button("done", _("Done"), () => dialog.close()),
      primaryButton("typed.review", pgettext("button", "Review"), read),
    ],
  );
}

/** @param {Review} review */
function reviewOf({ trump, declarer, rules, signals, hands, result, calls, cards, costs, notes }) {
  const contract = [
    _("{seat} plays {suit}", { seat: seatName(declarer), suit: suitName(trump) }),
    result?.nat && _("nat"),
    result?.pit && _("pit"),
    valueName("rules", rules),
    signals === "none" ? _("without signals") : _("with signals"),
  ];
  const hand = (/** @type {[string, string[]]} */ [seat, held]) => [
    h("dt", seatName(seat)),
    h("dd", held.map(cardChip)),
  ];
  const tricks = Array.from({ length: Math.ceil(cards.length / 4) }, (_, index) =>
    trickOf(cards.slice(4 * index, 4 * index + 4)),
  );
  return h(
    ".typed-review.stack",
    notes.map((note) => h("p.warning", note)),
    result && h("h3", _("North–South {NS}, East–West {EW}", result.score)),
    h("p.typed-contract", contract.filter(Boolean).join(" · ")),
    h("dl.holdings", Object.entries(hands).map(hand)),
    calls.length
      ? calls.map(reason)
      : h("p.note", _("The bidding is not known, so it is not judged.")),
    h("ol", tricks),
    Object.keys(costs).length > 0 && costTable(costs),
  );
}

/** @param {Judged[]} cards */
function trickOf(cards) {
  const played = (/** @type {Judged} */ { seat, card, verdict }) =>
    h(
      "span",
      { title: verdictName(verdict) },
      h("small", seatName(seat)),
      cardChip(card),
      VERDICT_MARKS[verdict],
    );
  const faults = cards.filter(({ verdict }) => ERRORS.includes(verdict));
  const remarks = cards.map(({ seat, remark }) => remark && reason({ seat, explanation: remark }));
  return h("li", h(".typed-trick", cards.map(played)), faults.map(reason), remarks);
}

/** @param {{seat: string, explanation: string}} judged */
function reason({ seat, explanation }) {
  return h("p.note", h("strong", `${seatName(seat)}: `), withCards(explanation));
}

/** @param {Review["costs"]} costs */
function costTable(costs) {
  /** @type {Record<string, string>} */
  const names = {
    calls: _("Choosing trumps"),
    leads: pgettext("kind of error", "Leading"),
    following: pgettext("kind of error", "Following suit"),
    trumping: pgettext("kind of error", "Trumping"),
    discards: pgettext("kind of error", "Discarding"),
    roem: pgettext("kind of error", "Giving away roem"),
  };
  const all = Object.values(costs);
  const sum = (/** @type {"faults" | "points" | "match"} */ name) =>
    all.reduce((total, cost) => total + cost[name], 0);
  const row = (/** @type {string} */ name, { faults = 0, points = 0, match = 0 }) => [
    name,
    faults,
    match ? match.toLocaleString(locale(), { style: "percent" }) : Math.round(points),
  ];
  const total = row(_("Total"), {
    faults: sum("faults"),
    points: sum("points"),
    match: sum("match"),
  });
  const rows = Object.entries(costs).map(([kind, cost]) => row(names[kind], cost));
  return breakdown([pgettext("column", "Errors"), _("Cost")], [...rows, total]);
}
