// My games: the list of all games, studies and card matches.

import { Activity } from "../lib/activity.js";
import { fill, h, icon, unbroken } from "../lib/dom.js";
import { _, locale, ngettext } from "../lib/language.js";
import { addressOf, ask } from "../lib/server.js";
import { changeSettings, settings } from "../lib/settings.js";
import { sleep } from "../lib/timing.js";
import { History, offerUndo, useHistory } from "../lib/undo.js";
import { button, iconButton } from "../ui/buttons.js";
import { propose } from "../ui/dialog.js";
import { openAdding } from "./adding.js";
import { label, show, showListed, studyAt } from "./current.js";
import { allSaved, onChangeElsewhere } from "./kept.js";
import { detailOf, nameOf } from "./names.js";
import { openPattern, search, searchForm } from "./search.js";

const MAX_TITLE = 100;
const TYPING_MS = 200;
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
  #pager = h(".pager");
  #export = button("games.export", _("Export as PDN"), () => this.#exportAll(), {
    picture: "export",
  });
  #lifetime;
  #listing;
  #leaving;

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.#lifetime = lifetime;
    this.#listing = new Activity(lifetime);
    this.#leaving = new Activity(lifetime);
    const findPattern = () =>
      openPattern(search.variant ?? settings.variant, search.pattern ?? search.position);
    const heading = h(
      "header",
      h("h1", _("My games")),
      button("games.add", _("Add games"), () => openAdding(), { picture: "import" }),
      button("pattern", _("Find a pattern"), findPattern, { picture: "analysis" }),
      this.#export,
    );
    const form = searchForm(() => this.#refresh(TYPING_MS), false);
    const parts = [heading, form, this.#pager, this.#rows, this.#deleted, this.#footnotes];
    this.element = h(".my-games.stack", parts);
    refresh = () => this.#refresh();
    onChangeElsewhere(refresh, lifetime, true);
    useHistory(history, lifetime);
    this.#draw();
    this.#refresh();
  }

  #refresh(delay = 0) {
    this.#listing.run(async (signal) => {
      if (delay) await sleep(delay, signal);
      await allSaved();
      const list = await ask("games/list", search, signal);
      // Left alone while nothing changes, so that no click is lost.
      if (JSON.stringify(list) === JSON.stringify(known)) return;
      known = list;
      this.#draw();
    });
  }

  #draw() {
    const { entries = [], deleted = [], damaged = [], count, folder, problem } = known ?? {};
    this.#deleted.hidden = !deleted.length;
    this.#export.disabled = !count;
    if (!known) return;
    const row = (/** @type {any} */ entry) => this.#row(entry);
    const nothing = Object.entries(search).some(([name, value]) => value && name !== "page")
      ? _("No game fits this search.")
      : _("Everything that you play or study will be here.");
    fill(this.#rows, entries.length ? entries.map(row) : h("p.empty", problem ?? nothing));
    const summary = h("summary", _("Deleted in the last {days} days", known));
    fill(this.#deleted, summary, h(".entries", deleted.map(row)));
    const warnings = damaged.map((/** @type {string} */ text) => h("p.warning", text));
    fill(this.#footnotes, warnings, folder && h("p.note", _("Kept in {folder}", known)));
    this.#drawPager(known);
  }

  /** @param {{count?: number, has_more?: boolean}} list */
  #drawPager({ count = 0, has_more: hasMore }) {
    const page = search.page ?? 0;
    const turn = (/** @type {string} */ way, label = way, by = 0, isPossible = false) => {
      const onclick = () => {
        search.page = page + by;
        this.#refresh();
      };
      return Object.assign(iconButton(`games.${way}`, label, way, onclick), {
        disabled: !isPossible,
      });
    };
    const total = ngettext("{count} game", "{count} games", count, {
      count: count.toLocaleString(locale()),
    });
    const turners = [
      turn("previous", _("Previous"), -1, page > 0),
      _("Page {number}", { number: page + 1 }),
      turn("next", _("Next"), 1, hasMore),
    ];
    fill(
      this.#pager,
      h("span.note", { role: "status" }, count > 0 && total),
      (page > 0 || hasMore) && turners,
    );
  }

  /** @param {any} entry */
  #row(entry) {
    const changed = new Date(1000 * entry.changed);
    const when = changed.toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
    const description = [
      icon(PICTURES[entry.kind] ?? entry.kind),
      h("span.entry-name", h("strong", nameOf(entry)), h("small.note", unbroken(detailOf(entry)))),
      entry.changed > 0 && h("time.note", { datetime: changed.toISOString() }, when),
    ];
    const onclick = () => {
      if (entry.ply !== null)
        return this.#leaving.run(async (signal) => show(await studyAt(entry, signal)));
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
    this.#leaving.run(async () => {
      await allSaved();
      h("a", { href: addressOf("games/export", search), download: "damcore.pdn" }).click();
    });
  }
}
