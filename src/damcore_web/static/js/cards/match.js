// A card match. It lives on the server, with the hidden cards; this tab saves only its name.

import { t } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { CHOICES, settings } from "../lib/settings.js";
import { Slot } from "../lib/tabs.js";
import { notify } from "../ui/notices.js";

export class Match {
  // What the player may know of it.
  state = null;
  #game;
  #slot;
  #saved;

  constructor(game) {
    this.#game = game;
    this.#slot = new Slot(game.name, "damcore card match");
    this.#saved = this.#slot.load(
      ({ id, level }) => /^[0-9a-f]{32}$/.test(id) && CHOICES.cardLevel.includes(level),
    );
  }

  get level() {
    return this.#saved.level;
  }

  /** Takes up the saved match, or else starts one. */
  async open(signal) {
    if (!this.#saved) return this.restart(signal);
    try {
      await this.change("table", {}, signal);
    } catch (error) {
      if (error.status !== 404) throw error;
      notify(t("match.lost", { cause: error.message }));
      await this.restart(signal);
    }
  }

  async restart(signal) {
    const request = { game: this.#game.name, options: this.#game.options() };
    const { id, table } = await ask("cards/new", request, signal);
    this.#saved = { id, level: settings.cardLevel };
    this.#slot.save(this.#saved);
    this.state = table;
  }

  /** Returns the rule against the change, if it is refused. */
  async change(action, fields, signal) {
    const { progress } = this.state ?? {};
    const { table, refusal } = await this.ask(
      action,
      { ...fields, progress, level: this.level },
      signal,
    );
    this.state = table ?? this.state;
    return refusal;
  }

  ask(action, fields, signal) {
    return ask(`cards/${action}`, { id: this.#saved.id, ...fields }, signal);
  }
}
