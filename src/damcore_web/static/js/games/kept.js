// The one way to save: a game, a study or a card match, as the server keeps it in My games.
//
// A change waits in the browser's storage until the server has it, so a server that is away and a
// tab that is closed lose nothing.

import { _ } from "../lib/language.js";
import { ask, ServerError } from "../lib/server.js";
import { keysUnder, load, readText, removeText, save, setAside } from "../lib/storage.js";
import { History } from "../lib/undo.js";
import { notify } from "../ui/notices.js";

/**
 * @typedef {object} Entry
 * @property {string} kind "game", "study", "klaverjas" or "klaberjass"
 * @property {any} content The user's work. The server never lets two tabs overwrite each other's.
 * @property {any} [notes] What costs nothing to lose, such as the move that is being looked at.
 * @property {string} [id]
 * @property {string} [title]
 * @property {string} [revision]
 * @property {any} [drawing] For a study: how to draw each of its moves.
 */

// Of the entry's format. A change that an older page left in the browser has none.
const ENTRY_VERSION = 2;
const UNSENT = "damcore unsent change";
/** @type {Set<Promise<void>>} */
const sending = new Set();
const otherTabs = new BroadcastChannel("damcore/games");

export class Kept {
  /** What a screen has learnt about it, and can draw again without the server. @type {any} */
  memory = {};
  history = new History();
  /** Called when the user has changed it, and when it has got another id. */
  onChange = () => {};
  #writer = newId();
  #count = 0;
  #isSending = false;
  #written;

  /** @param {Entry} entry A new one is listed from its first `save` on. */
  constructor({ kind, content, notes = {}, id = newId(), title = "", revision, drawing }) {
    this.kind = kind;
    this.content = content;
    this.notes = notes;
    this.id = id;
    this.title = title;
    this.revision = revision;
    this.memory.drawing = drawing;
    this.#written = JSON.stringify(content);
  }

  get isListed() {
    return Boolean(this.revision) || this.#count > 0;
  }

  get isSending() {
    return this.#isSending;
  }

  /** Puts it in the list, even if nothing has been done with it. */
  list() {
    this.#count++;
    save(`unsent/${this.#writer}`, UNSENT, this.#change());
    if (this.#isSending) return;
    const job = this.#send().finally(() => sending.delete(job));
    sending.add(job);
  }

  /** After any change of `content` or `notes`. */
  save() {
    const written = JSON.stringify(this.content);
    const hasChanged = written !== this.#written;
    this.#written = written;
    if (hasChanged || this.isListed) this.list();
    if (hasChanged) this.onChange();
  }

  #change() {
    const { id, kind, content, notes, revision } = this;
    const sender = { base: revision, writer: this.#writer, count: this.#count };
    return { id, kind, content, notes, entry_version: ENTRY_VERSION, ...sender };
  }

  async #send() {
    this.#isSending = true;
    try {
      for (let sent = 0; sent !== this.#count;) {
        sent = this.#count;
        const { id, revision } = await deliver(this.#change());
        this.revision = revision;
        if (id === this.id) continue;
        this.id = id;
        this.onChange();
      }
      removeText(`unsent/${this.#writer}`);
    } catch (error) {
      if (!(error instanceof ServerError)) reportError(error);
      if (!isAboutFolder(error))
        notify(_("The last change could not be saved. Undo it, or export your work."));
    } finally {
      this.#isSending = false;
    }
  }
}

/** Resolves when the server has all that this tab has changed. */
export async function allSaved() {
  while (sending.size) await Promise.all(sending);
}

/** Sends what closed tabs could not. A change that an open tab also sends counts once. */
export async function sendLeftovers() {
  for (const key of keysUnder(/^unsent\/\w+$/)) {
    const [text, change] = [readText("localStorage", key), load(key, UNSENT)];
    if (!change) continue;
    try {
      await deliver(change);
      if (readText("localStorage", key) === text) removeText(key);
    } catch (error) {
      if (!isAboutFolder(error)) setAside(key);
    }
  }
}

/** Tells the other tabs of this browser that the list is no longer what it was. */
export function announceChange() {
  otherTabs.postMessage(null);
}

/**
 * Calls back when the games may have been changed elsewhere, and the user is here to see it.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 * @param {boolean} [atOnce] Also while the user is still in the other tab.
 */
export function onChangeElsewhere(listener, signal, atOnce = false) {
  addEventListener("focus", listener, { signal });
  if (atOnce) otherTabs.addEventListener("message", listener, { signal });
}

/** @param {{id: string}} change */
async function deliver(change) {
  const saved = await ask("games/save", change);
  if (saved.id !== change.id)
    notify(
      _("This was also changed in another tab. Both versions are in My games; yours is the copy."),
    );
  announceChange();
  return saved;
}

/** A change to a match that is in another folder waits for that folder. @param {unknown} error */
function isAboutFolder(error) {
  return error instanceof ServerError && Boolean(error.trouble);
}

function newId() {
  return crypto.randomUUID().replaceAll("-", "");
}
