// Undo and redo. They act on the history of what is on screen, and always say what they did.

import { notify } from "../ui/notices.js";
import { _ } from "./language.js";

/**
 * @typedef {object} Change
 * @property {() => string} name A function, since the language may be another by then.
 * @property {() => unknown} undo It may be async. False means that it could not be done.
 * @property {() => unknown} redo Likewise.
 * @property {{from: History, to: History}} [leads] For a change that puts another entry on screen.
 *   It can be undone only until that entry is changed or left.
 */

const MOST_CHANGES = 200;
const NOTICE_SECONDS = 12;

export class History {
  /** @type {Change[]} */
  done = [];
  /** @type {Change[]} */
  undone = [];
  isBusy = false;

  /** @param {Change} change */
  record(change) {
    withdrawNotice();
    this.done = [...this.done.filter(({ leads }) => !leads), change].slice(-MOST_CHANGES);
    this.undone = [];
  }

  clear() {
    this.done = [];
    this.undone = [];
  }
}

let onScreen = new History();
/** @type {AbortSignal | undefined} */
let screenLifetime;
let withdrawNotice = () => {};

/**
 * Makes undo and redo act on a history for as long as a screen lasts.
 * @param {History} history
 * @param {AbortSignal} lifetime
 */
export function useHistory(history, lifetime) {
  screenLifetime = lifetime;
  switchTo(history);
  // A screen that is only drawn anew has taken over by then, and keeps its notice.
  const release = () => screenLifetime === lifetime && switchTo(new History());
  lifetime.addEventListener("abort", () => queueMicrotask(release));
}

/** @param {History} history */
function switchTo(history) {
  if (history === onScreen) return;
  withdrawNotice();
  onScreen.done = onScreen.done.filter(({ leads }) => !leads);
  onScreen = history;
}

/**
 * Says what has happened, with a button that undoes it.
 * @param {string} text
 * @param {Change} [change] Left out if it has been recorded already.
 */
export function offerUndo(text, change) {
  if (change) onScreen.record(change);
  announce(text, "undo");
}

/** For when undoing would now lose newer work. */
export function withdrawUndo() {
  withdrawNotice();
  onScreen.clear();
}

/** @param {"undo" | "redo"} way */
export async function travel(way) {
  const [history, isUndo] = [onScreen, way === "undo"];
  if (history.isBusy) return;
  const change = (isUndo ? history.done : history.undone).pop();
  if (!change) {
    return announce(isUndo ? _("There is nothing to undo.") : _("There is nothing to redo."));
  }
  const { from = history, to = history } = change.leads ?? {};
  const home = isUndo ? from : to;
  withdrawNotice();
  history.isBusy = true;
  try {
    if ((await change[way]()) === false) return history.clear();
  } catch (error) {
    console.warn(error);
    return announce(isUndo ? _("That could not be undone.") : _("That could not be redone."));
  } finally {
    history.isBusy = false;
  }
  (isUndo ? home.undone : home.done).push(change);
  document.dispatchEvent(new Event("historychange"));
  const name = change.name();
  const text = isUndo ? _("Undone: {name}", { name }) : _("Redone: {name}", { name });
  const reverse = isUndo ? "redo" : "undo";
  announce(text, home === onScreen ? reverse : undefined);
}

/**
 * @param {string} text
 * @param {"undo" | "redo"} [way] What its button does.
 */
function announce(text, way) {
  withdrawNotice();
  const label = way === "undo" ? _("Undo") : _("Redo");
  const action = way && { key: way, label, run: () => travel(way) };
  withdrawNotice = notify(text, { action, seconds: action && NOTICE_SECONDS });
}

document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
  const letter = (ctrlKey || metaKey) && !altKey && key.toLowerCase();
  if (letter !== "z" && !(letter === "y" && ctrlKey)) return;
  // A text field has an undo of its own.
  const isTyping =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement &&
      ["text", "search"].includes(target.type) &&
      target.value);
  if (isTyping || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  travel(letter === "z" && !shiftKey ? "undo" : "redo");
});
