// Which entry of My games each screen shows. A slot is "game/VARIANT", "study" or a card game.

import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { readText, removeText, writeText } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { offerUndo, useHistory } from "../lib/undo.js";
import { primaryButton } from "../ui/buttons.js";
import { notify } from "../ui/notices.js";
import { allSaved, announceChange, Kept, onChangeElsewhere } from "./kept.js";

const LOOK_AGAIN_MS = 1500;
/** @type {Map<string, Kept>} */
const opened = new Map();
/** By slot; it also serves a browser that stores nothing. @type {Map<string, string>} */
const ids = new Map();
let redraw = () => {};

/** @param {() => void} listener Draws the screen anew, from what its slot then holds. */
export function onRedraw(listener) {
  redraw = listener;
}

/** @param {{kind: string, content?: any, variant?: string}} entry */
function slotOf({ kind, content, variant = content?.game?.variant }) {
  return kind === "game" ? `game/${variant}` : kind;
}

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
  const known = opened.get(slot);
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
    if (found.trouble) draw(absence(found.trouble, startAnother));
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
    ".absence.stack",
    h("p.notice", { role: "status" }, text),
    h(".button-row", primaryButton("games.another", _("Start a new one"), startAnother)),
    h("a.button.plain", { href: "#games" }, _("My games")),
  );
}

/**
 * What this tab showed last in a slot, or else the latest of its kind. If the one that it showed
 * cannot be had, `trouble` says why; the slot goes on naming it until the user changes another.
 * @param {string} slot
 * @param {AbortSignal} signal
 * @returns {Promise<{kept?: Kept, trouble?: string}>}
 */
async function open(slot, signal) {
  const { entry, trouble } = await lookUp(slot, signal);
  if (!entry) return { trouble };
  const kept = hold(new Kept(entry));
  if (trouble) notify(trouble, { seconds: 20 });
  else remember(slot, kept.id, ["sessionStorage"]);
  return { kept };
}

/**
 * Keeps an entry in its slot for as long as the page lasts.
 * @param {Kept} kept
 */
function hold(kept) {
  const slot = slotOf(kept);
  kept.onChange = () => opened.get(slot) === kept && remember(slot, kept.id);
  opened.set(slot, kept);
  if (kept.isSending) kept.onChange();
  return kept;
}

/**
 * Goes to an entry. The one that its slot held stays in the list.
 * @param {Kept} kept
 */
export function show(kept) {
  hold(kept);
  if (kept.isListed) remember(slotOf(kept), kept.id);
  goTo(kept.kind);
}

/**
 * Goes to an entry, and lists it if it is new. Undoing that goes back, and deletes a new one.
 * @param {Kept} kept
 * @param {Kept} earlier
 * @param {string} text
 * @param {() => string} name Of the change.
 */
export function showInstead(kept, earlier, text, name) {
  const isNew = !kept.isListed;
  if (isNew) kept.list();
  show(kept);
  if (!earlier.isListed || earlier.id === kept.id) return;
  const turnTo = async (/** @type {Kept} */ wanted) => {
    await allSaved();
    if (isNew) await label(kept, { deleted: wanted !== kept });
    show(wanted);
  };
  const leads = { from: earlier.history, to: kept.history };
  offerUndo(text, { name, leads, undo: () => turnTo(earlier), redo: () => turnTo(kept) });
}

/**
 * A game or a study for the analysis board, at the ply where a search found it.
 * @param {{id: string, ply: number}} found
 * @param {AbortSignal} signal
 */
export async function studyAt({ id, ply }, signal) {
  await allSaved();
  return new Kept((await ask("games/study", { id, ply }, signal)).entry);
}

/** @param {{id: string, kind: string, variant?: string}} entry As the list has it. */
export function showListed(entry) {
  const slot = slotOf(entry);
  remember(slot, entry.id);
  if (opened.get(slot)?.id !== entry.id) opened.delete(slot);
  goTo(entry.kind);
}

/**
 * Renames, deletes or restores an entry.
 * @param {{id: string, kind: string, variant?: string}} entry
 * @param {{title?: string, deleted?: boolean}} change
 */
export async function label(entry, change) {
  const [{ id }, slot] = [entry, slotOf(entry)];
  const { title } = await ask("games/label", { id, ...change });
  const kept = opened.get(slot);
  if (kept?.id === id) kept.title = title;
  if (kept?.id === id && change.deleted) opened.delete(slot);
  // Or a new tab would one day miss it.
  const isCurrent = readText("localStorage", `current/${slot}`) === id;
  if (change.deleted && isCurrent) removeText(`current/${slot}`);
  announceChange();
}

export function redrawScreen() {
  redraw();
}

/** Starts again from what is saved: the way out of any state that a screen cannot leave. */
export function reopen() {
  opened.clear();
  redraw();
}

/** @param {string} slot */
export function forgetIfUnused(slot) {
  if (!opened.get(slot)?.isListed) opened.delete(slot);
}

/**
 * Follows what another tab or browser has done with the entry in a slot.
 * @param {string} slot
 * @param {AbortSignal} signal
 */
async function catchUp(slot, signal) {
  const kept = opened.get(slot);
  if (!kept?.isListed) return;
  await allSaved();
  const { revision } = kept;
  const { entry } = await lookUp(slot, signal);
  if (opened.get(slot) !== kept || kept.isSending || kept.revision !== revision) return;
  if (entry?.id === kept.id && entry.revision === revision && entry.title === kept.title) return;
  opened.delete(slot);
  redraw();
}

/**
 * @param {string} slot
 * @param {string} id
 * @param {string[]} [areas] A new tab starts from what the local storage names.
 */
export function remember(slot, id, areas = ["sessionStorage", "localStorage"]) {
  if (areas.includes("sessionStorage")) ids.set(slot, id);
  for (const area of areas) writeText(area, `current/${slot}`, id);
}

/**
 * @param {string} slot
 * @param {AbortSignal} signal
 */
async function lookUp(slot, signal) {
  await allSaved();
  const [kind, variant] = slot.split("/");
  const names = ["sessionStorage", "localStorage"].map((area) => readText(area, `current/${slot}`));
  const id = [ids.get(slot), ...names].find((name) => /^[0-9a-f]{1,32}$/.test(name ?? ""));
  return ask("games/open", { kind, variant, id }, signal);
}

/** @param {string} kind */
function goTo(kind) {
  const hash = `#${{ game: "draughts", study: "analysis" }[kind] ?? kind}`;
  if (location.hash === hash) redraw();
  else location.hash = hash;
}
