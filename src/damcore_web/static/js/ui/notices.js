// Short messages over the page.

import { h, unbroken } from "../lib/dom.js";
import { _ } from "../lib/language.js";

const READING_SECONDS = 6;
const shown = new Map();

/**
 * Shows a message once, however many ask for it, and returns a function that withdraws it.
 * @param {string} text
 * @param {{lasting?: boolean, seconds?: number, action?: {key: string, label: string, run: () => void}}} [options]
 */
export function notify(text, { lasting = false, seconds = READING_SECONDS, action } = {}) {
  if (!shown.has(text)) {
    const attributes = { type: "button", "data-action": action?.key, onclick: action?.run };
    const button = action && h("button", attributes, action.label);
    const element = h("p.notice", h("span", unbroken(text)), button);
    document.getElementById("notices").append(element);
    shown.set(text, { element, askers: new Set() });
  }
  const notice = shown.get(text);
  const withdraw = () => {
    if (!notice.askers.delete(withdraw) || notice.askers.size) return;
    notice.element.remove();
    shown.delete(text);
  };
  notice.askers.add(withdraw);
  if (!lasting) setTimeout(withdraw, 1000 * seconds);
  return withdraw;
}

export function tellStorageTrouble(trouble) {
  notify(
    trouble === "unsaved"
      ? _(
          "This browser does not let the page store anything. Games are saved only while the server runs.",
        )
      : _("Something that was saved is damaged, or from a newer damcore. It has been set aside."),
  );
}
