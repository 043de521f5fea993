// A card match. It lives on the server, with the hidden cards; My games has its name and level.

import { redrawScreen } from "../games/current.js";
import { Kept, onChangeElsewhere } from "../games/kept.js";
import { Activity } from "../lib/activity.js";
import { _ } from "../lib/language.js";
import { ask, listen } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { offerUndo, withdrawUndo } from "../lib/undo.js";
import { notify } from "../ui/notices.js";

const otherTabs = new BroadcastChannel("damcore/cards");

/** Starts a match by the settings, as an entry of My games. */
export async function newMatch(game, signal) {
  const [level, options] = [settings.cardLevel, game.options()];
  const { id } = await ask("cards/new", { game: game.name, level, options }, signal);
  const kept = new Kept({ id, kind: game.name, content: { level } });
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
    // It may have been taken back or followed by another, also in another tab.
    const { number, last_choice: choice } = this.state;
    return judged?.number === number && judged.choice === choice ? judged : null;
  }

  set lastChoice(judged) {
    this.#kept.notes.judged = { ...judged, number: this.state.number };
    this.#kept.save();
  }

  /** Gets the table, and brings the undo history in line with the take-backs that the server has. */
  async open(signal) {
    const [shown, { history }] = [this.state, this.#kept];
    const { table } = await this.ask("table", {}, signal);
    this.#kept.memory.table = table;
    if (table.progress !== shown?.progress || table.redos !== history.done.length) this.#recall();
  }

  /**
   * Nothing changes if the answer has a `refusal`, which is the rule against it, or says that
   * the page was `behind`.
   */
  async change(action, fields, signal) {
    const answer = await this.ask(action, fields, signal);
    this.#kept.memory.table = answer.table ?? this.state;
    if (answer.behind) {
      this.#recall();
      if (action !== "reply") sayBehind();
    } else if (!answer.refusal && action !== "reply") {
      this.#kept.onChange();
      if (action === "play" || action === "next") withdrawUndo();
    }
    return answer;
  }

  async takeBack(signal) {
    const { behind } = await this.change("undo", {}, signal);
    if (!behind) offerUndo(_("Your last turn has been taken back."), this.#takingBack);
  }

  /** Tells the other tabs of this browser, once the computer has played too. */
  announce() {
    otherTabs.postMessage({ id: this.#kept.id, progress: this.state.progress });
  }

  /** Calls back when the match has changed in another tab or browser. */
  follow(onChange, lifetime) {
    const looking = new Activity(lifetime);
    const look = () =>
      looking.run(async (signal) => {
        const { table } = await this.ask("table", {}, signal);
        if (table.progress !== this.state?.progress) onChange();
      });
    onChangeElsewhere(look, lifetime);
    const onMessage = ({ data: { id, progress } }) => {
      if (id === this.#kept.id && progress !== this.state?.progress) onChange();
    };
    otherTabs.addEventListener("message", onMessage, { signal: lifetime });
  }

  ask(action, fields, signal) {
    const about = { id: this.#kept.id, level: this.level, progress: this.state?.progress };
    // The coach takes as long as it needs.
    const send = ["hint", "judge"].includes(action) ? listen : ask;
    return send(`cards/${action}`, { ...about, ...fields }, signal);
  }

  #takingBack = {
    name: () => _("taking back your turn"),
    undo: () => this.#travel("redo"),
    redo: () => this.#travel("undo"),
  };

  /** The screen that took the turn back may have gone, so the result is drawn on a new one. */
  async #travel(action) {
    const { behind } = await this.change(action, {});
    if (location.hash === `#${this.#kept.kind}`) redrawScreen();
    return !behind;
  }

  /** While an undo is under way, the screen that it draws does this. */
  #recall() {
    if (this.#kept.history.isBusy) return;
    withdrawUndo();
    for (let left = this.state.redos; left > 0; left--) this.#kept.history.record(this.#takingBack);
  }
}

export function sayBehind() {
  notify(_("The match had already moved on, perhaps in another tab. This is how it stands now."));
}
