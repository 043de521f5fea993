// Short messages over the page.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { onStorageTrouble } from "../lib/storage.js";

const READING_MS = 6000;
const shown = new Map();

/** Shows a message once, however many ask for it, and returns a function that withdraws it. */
export function notify(text, { lasting = false } = {}) {
  if (!shown.has(text)) {
    const element = h("p.notice", text);
    document.getElementById("notices").append(element);
    shown.set(text, { element, askers: 0 });
  }
  const notice = shown.get(text);
  notice.askers++;
  const withdraw = () => {
    if (--notice.askers) return;
    notice.element.remove();
    shown.delete(text);
  };
  if (!lasting) setTimeout(withdraw, READING_MS);
  return withdraw;
}

onStorageTrouble((trouble) => notify(t(`storage.${trouble}`)));
