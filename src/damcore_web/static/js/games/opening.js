// Getting a screen its entry of My games.

import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { troubleText } from "../lib/server.js";
import { sleep } from "../lib/timing.js";
import { useHistory } from "../lib/undo.js";
import { primaryButton } from "../ui/buttons.js";
import { alreadyOpen, catchUp, hold, open, show } from "./current.js";
import { onChangeElsewhere } from "./kept.js";

/** @import { Kept } from "./kept.js" */

const LOOK_AGAIN_MS = 1500;

/**
 * Draws the entry of a slot; at once if the page has it already.
 * @param {object} screen
 * @param {string} screen.slot
 * @param {(signal: AbortSignal) => Kept | Promise<Kept>} screen.create For when there is none.
 * @param {(kept: Kept) => {element: Element}} screen.view
 * @param {(element: Element) => void} draw
 * @param {AbortSignal} lifetime
 */
export function drawEntry({ slot, create, view }, draw, lifetime) {
  const activity = new Activity(lifetime);
  const follow = () => activity.isBusy || activity.run((signal) => catchUp(slot, signal));
  const drawKept = (/** @type {Kept} */ kept) => {
    useHistory(kept.history, lifetime);
    draw(view(kept).element);
    onChangeElsewhere(follow, lifetime);
  };
  const known = alreadyOpen(slot);
  if (known) {
    drawKept(known);
    follow();
    return;
  }
  const startAnother = () =>
    activity.run(async (signal) => {
      const kept = await create(signal);
      kept.list();
      show(kept);
    });
  activity.run(async (signal) => {
    let found = await open(slot, signal);
    if (found.trouble) draw(absence(troubleText(found.trouble), startAnother));
    while (found.trouble) {
      await sleep(LOOK_AGAIN_MS, signal);
      found = await open(slot, signal);
    }
    drawKept(found.kept ?? hold(await create(signal)));
  });
}

/**
 * @param {string} text
 * @param {() => void} startAnother
 */
function absence(text, startAnother) {
  return h(
    ".absence",
    h("p.notice", { role: "status" }, text),
    h(".button-row", primaryButton("games.another", _("Start a new one"), startAnother)),
    h("a.button.plain", { href: "#games" }, _("My games")),
  );
}
