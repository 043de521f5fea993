// A card match. It lives on the server, with the hidden cards; My games has its name and level.

import { show } from "../games/current.js";
import { Kept } from "../games/kept.js";
import { _ } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { PLAYER } from "./table.js";

/** Starts a match by the settings, as an entry of My games. */
export async function newMatch(game, signal) {
  const { id } = await ask("cards/new", { game: game.name, options: game.options() }, signal);
  const kept = new Kept({ id, kind: game.name, content: { level: settings.cardLevel } });
  kept.list();
  return kept;
}

export class Match {
  #kept;

  constructor(kept) {
    this.#kept = kept;
  }

  /** What the player may know of it; undefined until the server has told. */
  get state() {
    return this.#kept.memory.table;
  }

  get level() {
    return this.#kept.content.level;
  }

  /** The player's last card or call in this deal, with the verdict once there is one. */
  get lastChoice() {
    const { judged } = this.#kept.notes;
    const { number, calls = [], tricks, trick } = this.state;
    const made = [
      ...calls.filter(([seat]) => seat === PLAYER).map(([, call]) => call),
      ...[...tricks, trick].flatMap((each) => each?.cards[each.seats.indexOf(PLAYER)] ?? []),
    ];
    // It may have been taken back, also in another tab.
    return judged?.number === number && made.includes(judged.choice) ? judged : null;
  }

  set lastChoice(judged) {
    this.#kept.notes.judged = { ...judged, number: this.state.number };
    this.#kept.save();
  }

  /** Undoes the last take-back. A new screen does it, as the one that offered it may have gone. */
  putBack() {
    this.#kept.memory.isToBePutBack = true;
    show(this.#kept);
  }

  /** Gets the table for a new screen. Returns the reason if a take-back could not be undone. */
  async open(signal) {
    const { isToBePutBack, table } = this.#kept.memory;
    this.#kept.memory.isToBePutBack = false;
    await this.change(isToBePutBack ? "redo" : "table", {}, signal);
    return isToBePutBack && this.state.progress === table.progress
      ? _("The server has restarted since: play your turn again.")
      : null;
  }

  /** Returns the rule against the change, if it is refused. */
  async change(action, fields, signal) {
    const { progress } = this.state ?? {};
    const { table, refusal } = await this.ask(action, { ...fields, progress }, signal);
    this.#kept.memory.table = table ?? this.state;
    if (["play", "undo", "redo"].includes(action)) this.#kept.onChange();
    return refusal;
  }

  ask(action, fields, signal) {
    return ask(`cards/${action}`, { id: this.#kept.id, level: this.level, ...fields }, signal);
  }
}
