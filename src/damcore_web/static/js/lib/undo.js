// The one way to undo: whatever removes or replaces something says so, and offers it back.

import { notify } from "../ui/notices.js";
import { _ } from "./language.js";

/** @type {{undo: () => void, withdraw: () => void} | null} */
let offer = null;
const NOTICE_SECONDS = 12;

/**
 * Ctrl-Z takes the offer too, also after its notice has gone, until it is withdrawn.
 * @param {string} text What has happened.
 * @param {() => void} undo
 */
export function offerUndo(text, undo) {
  withdrawUndo();
  const action = { key: "undo", label: _("Undo"), run: takeOffer };
  offer = { undo, withdraw: notify(text, { action, seconds: NOTICE_SECONDS }) };
}

/** For when undoing would now lose newer work. */
export function withdrawUndo() {
  offer?.withdraw();
  offer = null;
}

/**
 * @param {() => void} otherwise For when nothing is on offer.
 * @param {AbortSignal} signal
 */
export function onUndoKey(otherwise, signal) {
  document.addEventListener("damcore-undo", otherwise, { signal });
}

function takeOffer() {
  const undo = offer?.undo;
  withdrawUndo();
  undo?.();
}

document.addEventListener("keydown", (event) => {
  const isUndo = event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey);
  const isTaken =
    event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (!isUndo || event.shiftKey || isTaken) return;
  event.preventDefault();
  if (offer) takeOffer();
  else document.dispatchEvent(new Event("damcore-undo"));
});
