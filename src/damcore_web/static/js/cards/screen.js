// Playing klaverjas or Klaberjass. `game` says what differs between them.

import { show } from "../games/current.js";
import { Activity } from "../lib/activity.js";
import { fill, h, oncePlaced, reveal } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { changeSettings } from "../lib/settings.js";
import { pause } from "../lib/timing.js";
import { primaryButton, tool } from "../ui/buttons.js";
import { Dialog, propose } from "../ui/dialog.js";
import { explainedField } from "../ui/fields.js";
import { announcement, gameLayout, panelHeading, showStage } from "../ui/layout.js";
import { valueName } from "../ui/setting-words.js";
import { Coaching } from "./coaching.js";
import { Match, newMatch } from "./match.js";
import { PLAYER, Table, trickPicture } from "./table.js";

const TURN_MS = 650;
const TRICK_MS = 1000;
const ROEM_MS = 1900;

export class CardScreen {
  #game;
  #match;
  #table;
  #flow;
  #coaching;
  #detail = h("p");
  #sheet = h(".sheet-place", { tabindex: 0 });
  #hint = tool("hint", _("Hint"), "hint", () =>
    this.#coaching.hint((choice) => this.#table.advise(choice)),
  );
  #takeBack = tool("takeBack", _("Take back"), "undo", () => this.#undo());
  #lastTrick = tool("lastTrick", _("Last trick"), "trick", () => this.#showLastTrick());

  constructor(game, kept, lifetime) {
    this.#game = game;
    this.#match = new Match(kept);
    this.#flow = new Activity(lifetime);
    this.#table = new Table(
      game,
      (card) => this.#match.state?.phase === "play" && this.#choose(card),
    );
    this.#coaching = new Coaching(this.#match, lifetime, () => this.#catchUp());
    const rules = tool(
      "rulebook",
      pgettext("rules of the games", "Rules"),
      "rules",
      () => (location.hash = `rules/${game.name}`),
    );
    this.element = gameLayout(`cards.${game.name}`, this.#table.element, [
      panelHeading(
        game.title,
        this.#detail,
        primaryButton("match.new", _("New match"), () => this.#proposeMatch()),
      ),
      h(".toolbar", this.#hint, this.#takeBack, this.#lastTrick, game.tools?.(), rules),
      this.#coaching.box.element,
      this.#sheet,
    ]);
    this.#lastTrick.disabled = true;
    if (this.#match.state) this.#show();
    this.#match.follow(() => this.#catchUp(), lifetime);
    this.#catchUp();
  }

  /** A flow that is under way gets the latest table by itself. */
  #catchUp() {
    if (this.#flow.isBusy) return;
    this.#coaching.welcome();
    this.#start(async (signal) => {
      await this.#match.open(signal);
      this.#coaching.resume();
    });
  }

  /** Runs a job, and then the computer's turns until the player is needed. */
  #start(job) {
    this.#hint.disabled = this.#takeBack.disabled = true;
    this.element.dataset.status = "busy";
    this.#flow.run(async (signal) => {
      const { refusal } = (await job(signal)) ?? {};
      while (this.#match.state.turn && this.#match.state.turn !== PLAYER) {
        this.#show();
        await this.#advance("reply", {}, signal, { shortestMs: TURN_MS });
      }
      this.#show();
      this.#awaitPlayer(refusal);
      this.#match.announce();
    });
  }

  /** Makes one change, and lets a trick that it completes be seen before it is collected. */
  async #advance(action, fields, signal, { onAccepted, shortestMs = 0 }) {
    const tricksBefore = this.#match.state.tricks.length;
    const [answer] = await Promise.all([
      this.#match.change(action, fields, signal),
      pause(shortestMs, signal),
    ]);
    if (answer.refusal || answer.behind) return answer;
    onAccepted?.();
    const finished = this.#match.state.tricks[tricksBefore];
    if (!finished) return null;
    const cry = this.#game.cry(finished);
    this.#table.show(this.#match.state, finished);
    this.#table.say(cry, "roem");
    await pause(cry ? ROEM_MS : TRICK_MS, signal);
    await this.#table.collect(finished, signal);
    return null;
  }

  #choose(choice) {
    if (this.#flow.isBusy || this.#match.state.turn !== PLAYER) return;
    this.#coaching.interrupt();
    const onAccepted = () => this.#coaching.judge(choice);
    this.#start((signal) => this.#advance("play", { choice }, signal, { onAccepted }));
  }

  #undo() {
    if (this.#flow.isBusy) return;
    this.#coaching.welcome();
    this.#start((signal) => this.#match.takeBack(signal));
  }

  #show() {
    const { state, level } = this.#match;
    this.#table.show(state);
    this.#detail.textContent = `${this.#game.detail(state)} · ${valueName("cardLevel", level)}`;
    this.#lastTrick.disabled = !state.tricks.length;
    const sheet = fill(h(""), this.#game.sheet(state));
    // Left alone while nothing changes, so that it stays where the player has scrolled it.
    if (sheet.isEqualNode(this.#sheet.firstChild)) return;
    fill(this.#sheet, sheet);
    oncePlaced(sheet, () => reveal(this.#sheet, sheet.querySelector("[aria-current]")));
  }

  #awaitPlayer(refusal) {
    const { state } = this.#match;
    this.element.dataset.status = state.phase;
    this.#hint.disabled = state.turn !== PLAYER;
    this.#takeBack.disabled = !state.can_undo;
    if (refusal) this.#table.say(refusal, "refusal");
    if (state.phase === "bidding")
      this.#table.prompt(this.#game.question(state, (call) => this.#choose(call)));
    else if (state.phase !== "play") this.#table.prompt(this.#result(state));
    else if (!refusal && !state.trick) this.#table.say(_("Your lead"));
  }

  #result(state) {
    const nextDeal = () => {
      if (this.#flow.isBusy) return;
      this.#coaching.welcome();
      this.#start((signal) => this.#match.change("next", {}, signal));
    };
    const onward =
      state.phase === "over"
        ? primaryButton("match.new", _("New match"), () => this.#proposeMatch())
        : primaryButton(`next.${this.#game.name}`, this.#game.nextLabel(), nextDeal);
    return announcement(this.#game.result(state), onward);
  }

  #showLastTrick() {
    const trick = this.#match.state.tricks.at(-1);
    if (!trick) return;
    const name = this.#game.seatName(trick.winner);
    const taker = trick.winner === PLAYER ? _("You took it") : _("{name} took it", { name });
    const worth = trick.roem
      ? _("{points} points and {roem} roem", trick)
      : _("{points} points", trick);
    const dialog = new Dialog();
    const content = [
      h(".last-trick", trickPicture(trick, true)),
      h("p.last-trick-text", h("strong", taker), worth),
    ];
    dialog.show(_("Last trick"), content, [primaryButton("done", _("Done"), () => dialog.close())]);
  }

  #proposeMatch() {
    const changes = {};
    const note = (change) => Object.assign(changes, change);
    const { state } = this.#match;
    const isUnderWay =
      state && state.phase !== "over" && (state.number > 1 || state.tricks.length > 0);
    const fields = [
      explainedField("cardLevel", note),
      this.#game.fields(note),
      isUnderWay && h("p.note", _("What you were playing stays in My games.")),
    ];
    propose(_("New match"), fields, "play", pgettext("button", "Play"), () => {
      changeSettings(changes);
      showStage();
      this.#coaching.welcome();
      this.#start(async (signal) => {
        show(await newMatch(this.#game, signal));
        signal.throwIfAborted();
      });
    });
  }
}
