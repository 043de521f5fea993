// Where the coach speaks.

import { fill, h, icon, unbroken } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";

export const ERRORS = ["inaccuracy", "mistake", "blunder"];
/** @type {Record<string, string>} */
export const VERDICT_MARKS = {
  best: "★",
  good: "✓",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  right: "✓",
  wrong: "✗",
};

/** @param {string} kind */
export function verdictName(kind) {
  return (
    {
      hint: pgettext("page verdict", "Hint"),
      forced: pgettext("page verdict", "Forced"),
      best: pgettext("page verdict", "Best choice"),
      good: pgettext("page verdict", "Good"),
      inaccuracy: pgettext("page verdict", "Inaccuracy"),
      mistake: pgettext("page verdict", "Mistake"),
      blunder: pgettext("page verdict", "Blunder"),
      right: pgettext("page verdict", "Right"),
      wrong: pgettext("page verdict", "Not yet"),
    }[kind] ?? kind
  );
}

export class CoachBox {
  element = h("section.coach", { "aria-live": "polite" });

  say(text) {
    this.#show("talk", _("Coach"), null, h("p", text));
  }

  think(subject) {
    this.#show("thinking", _("Coach"), subject, h("p.thinking", _("Having a look")));
  }

  /**
   * `kind` is a verdict or "hint"; `subject` is the move or card that it is about.
   * @param {unknown[]} actions
   */
  explain(kind, subject, text, actions = []) {
    const buttons = actions.filter(Boolean);
    const body = [h("p", unbroken(text)), buttons.length > 0 && h(".coach-actions", buttons)];
    this.#show(kind, verdictName(kind), subject, body);
  }

  #show(kind, heading, subject, body) {
    this.element.dataset.kind = kind;
    const picture = VERDICT_MARKS[kind] ?? icon(kind === "hint" ? "hint" : "coach");
    const badge = h("span.coach-badge", { "aria-hidden": "true" }, picture);
    const about = subject && h("span.coach-subject", subject);
    fill(this.element, h("header", badge, h("h2", heading), about), body);
  }
}
