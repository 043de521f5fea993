// My games: the list of all games, studies and card matches.

import { Activity } from "../lib/activity.js";
import { fill, h, icon, unbroken } from "../lib/dom.js";
import { _, locale } from "../lib/language.js";
import { ask, troubleText } from "../lib/server.js";
import { changeSettings } from "../lib/settings.js";
import { History, offerUndo, useHistory } from "../lib/undo.js";
import { button, iconButton } from "../ui/buttons.js";
import { propose } from "../ui/dialog.js";
import { label, showListed } from "./current.js";
import { allSaved, onChangeElsewhere } from "./kept.js";
import { detailOf, nameOf } from "./names.js";

const MAX_TITLE = 100;
/** @type {Record<string, string>} */
const PICTURES = { game: "draughts", study: "analysis" };
/** The last list that the server gave, to draw while it is away. @type {any} */
let known = null;
const history = new History();
let refresh = () => {};

export class GamesScreen {
  #rows = h(".entries");
  #deleted = h("details.deleted");
  #footnotes = h(".stack");
  #search = h("input", {
    type: "search",
    name: "search",
    placeholder: _("Search"),
    "aria-label": _("Search"),
    oninput: () => this.#draw(),
  });
  #export = button("games.export", _("Export all as PDN"), () => this.#exportAll(), {
    picture: "export",
  });
  #lifetime;
  #listing;
  #exporting;

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.#lifetime = lifetime;
    this.#listing = new Activity(lifetime);
    this.#exporting = new Activity(lifetime);
    const heading = h("header", h("h1", _("My games")), this.#search, this.#export);
    this.element = h(".my-games.stack", heading, this.#rows, this.#deleted, this.#footnotes);
    refresh = () => this.#refresh();
    onChangeElsewhere(refresh, lifetime, true);
    useHistory(history, lifetime);
    this.#draw();
    this.#refresh();
  }

  #refresh() {
    this.#listing.run(async (signal) => {
      await allSaved();
      const list = await ask("games/list", {}, signal);
      // Left alone while nothing changes, so that no click is lost.
      if (JSON.stringify(list) === JSON.stringify(known)) return;
      known = list;
      this.#draw();
    });
  }

  #draw() {
    this.#deleted.hidden = !known?.entries.some((/** @type {any} */ entry) => entry.deleted);
    if (!known) return;
    const words = this.#search.value.toLowerCase().split(/\s+/);
    /** @type {any[]} */
    const all = known.entries;
    const found = all.filter((entry) => {
      const text = `${nameOf(entry)} ${detailOf(entry)}`.toLowerCase();
      return words.every((/** @type {string} */ word) => text.includes(word));
    });
    const rows = (/** @type {boolean} */ isDeleted) =>
      found.filter((entry) => Boolean(entry.deleted) === isDeleted).map((each) => this.#row(each));
    const [listed, deleted] = [rows(false), rows(true)];
    const nothing = h(
      "p.empty",
      this.#search.value
        ? _("Nothing has these words.")
        : _("Everything that you play or study will be here."),
    );
    fill(this.#rows, listed.length ? listed : nothing);
    fill(
      this.#deleted,
      h("summary", _("Deleted in the last {days} days", known)),
      h(".entries", deleted),
    );
    fill(
      this.#footnotes,
      known.damaged.map((/** @type {string} */ path) =>
        h("p.warning", troubleText({ reason: "damaged", path })),
      ),
      h("p.note", _("Kept in {folder}", known)),
    );
    this.#export.disabled = !all.some((entry) => entry.variant && !entry.deleted);
  }

  /** @param {any} entry */
  #row(entry) {
    const changed = new Date(1000 * entry.changed);
    const when = changed.toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
    const description = [
      icon(PICTURES[entry.kind] ?? entry.kind),
      h("span.entry-name", h("strong", nameOf(entry)), h("small.note", unbroken(detailOf(entry)))),
      h("time.note", { datetime: changed.toISOString() }, when),
    ];
    const onclick = () => {
      if (entry.kind === "game") changeSettings({ variant: entry.variant });
      showListed(entry);
    };
    const parts = entry.deleted
      ? [
          h(".entry-main", description),
          button("games.restore", _("Restore"), () => this.#restore(entry)),
        ]
      : [
          h(
            "button.entry-main",
            { type: "button", "data-action": "games.open", onclick },
            description,
          ),
          iconButton("games.rename", _("Rename"), "edit", () => this.#rename(entry)),
          iconButton("games.delete", _("Delete"), "delete", () => this.#delete(entry)),
        ];
    return h(".entry-row", { "data-id": entry.id, "data-entry": entry.kind }, parts);
  }

  /** @param {any} entry */
  #rename(entry) {
    const value = nameOf(entry);
    const attributes = { name: "title", value, maxlength: MAX_TITLE, autofocus: true };
    const input = h("input", { ...attributes, "aria-label": _("Name"), autocomplete: "off" });
    propose(_("Rename"), input, "done", _("Done"), () => {
      if (input.value === value) return;
      const name = () => _("renaming “{name}”", { name: value });
      const text = _("The name has been changed.");
      this.#label(entry, { title: input.value }, { title: entry.title }, text, name);
    });
    input.select();
  }

  /** @param {any} entry */
  #delete(entry) {
    const name = nameOf(entry);
    const text = _("“{name}” has been deleted.", { name });
    const change = () => _("deleting “{name}”", { name });
    this.#label(entry, { deleted: true }, { deleted: false }, text, change);
  }

  /** @param {any} entry */
  #restore(entry) {
    const name = nameOf(entry);
    const text = _("“{name}” has been restored.", { name });
    const change = () => _("restoring “{name}”", { name });
    this.#label(entry, { deleted: false }, { deleted: true }, text, change);
  }

  /**
   * @param {any} entry
   * @param {{title?: string, deleted?: boolean}} wanted
   * @param {{title?: string, deleted?: boolean}} earlier
   * @param {string} text
   * @param {() => string} name
   */
  #label(entry, wanted, earlier, text, name) {
    const redo = () => label(entry, wanted).then(() => refresh());
    const undo = () => label(entry, earlier).then(() => refresh());
    const labelling = redo();
    new Activity(this.#lifetime).run(async (signal) => {
      await labelling;
      signal.throwIfAborted();
      offerUndo(text, { name, undo, redo });
    });
  }

  #exportAll() {
    this.#exporting.run(async (signal) => {
      const { pdn } = await ask("games/export", {}, signal);
      const href = URL.createObjectURL(new Blob([pdn], { type: "application/octet-stream" }));
      h("a", { href, download: "damcore.pdn" }).click();
      addEventListener("hashchange", () => URL.revokeObjectURL(href), { once: true });
    });
  }
}
