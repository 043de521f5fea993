// A card match. It lives on the server, with the hidden cards; My games has its name and level.

import { Kept } from "../games/kept.js";
import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";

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
    return judged?.number === this.state.number ? judged : null;
  }

  set lastChoice(judged) {
    this.#kept.notes.judged = judged && { ...judged, number: this.state.number };
    this.#kept.save();
  }

  /** Returns the rule against the change, if it is refused. */
  async change(action, fields, signal) {
    const { progress } = this.state ?? {};
    const { table, refusal } = await this.ask(action, { ...fields, progress }, signal);
    this.#kept.memory.table = table ?? this.state;
    if (action === "play" || action === "undo") this.#kept.onChange();
    return refusal;
  }

  ask(action, fields, signal) {
    return ask(`cards/${action}`, { id: this.#kept.id, level: this.level, ...fields }, signal);
  }
}
