// The coach beside a card game.

import { Activity } from "../lib/activity.js";
import { _, pgettext } from "../lib/language.js";
import { settings } from "../lib/settings.js";
import { CoachBox } from "../ui/coach-box.js";
import { cardChip } from "./card.js";
import { sayBehind } from "./match.js";
import { suitLabel } from "./parts.js";

export class Coaching {
  box = new CoachBox();
  #match;
  #thinking;
  #onBehind;

  constructor(match, lifetime, onBehind) {
    this.#onBehind = onBehind;
    this.#match = match;
    this.#thinking = new Activity(lifetime);
    this.welcome();
  }

  welcome() {
    this.#thinking.stop();
    this.box.say(
      settings.coach
        ? _("I see only what you see. After each of your cards I will tell you what I think of it.")
        : _("Verdicts are switched off in the settings. You can still ask for a hint."),
    );
  }

  /** Withdraws a question that is about to go out of date. */
  interrupt() {
    if (this.#thinking.isBusy) this.welcome();
  }

  /** Says again what it said before the page was drawn anew. */
  resume() {
    const { choice, verdict, text, lang } = this.#match.lastChoice ?? {};
    if (!choice || !settings.coach) return;
    if (lang === settings.lang) this.box.explain(verdict, subjectOf(choice), withCards(text));
    else this.judge(choice);
  }

  judge(choice) {
    this.#match.lastChoice = { choice };
    if (!settings.coach) return this.welcome();
    this.box.think(subjectOf(choice));
    this.#thinking.run(async (signal) => {
      const { verdict, text, behind } = await this.#match.ask("judge", { choice }, signal);
      if (behind) return this.#catchUp();
      this.#match.lastChoice = { choice, verdict, text, lang: settings.lang };
      this.box.explain(verdict, subjectOf(choice), withCards(text));
    });
  }

  hint(onHint) {
    this.box.think();
    this.#thinking.run(async (signal) => {
      const { choice, text, behind } = await this.#match.ask("hint", {}, signal);
      if (behind) return this.#catchUp();
      this.box.explain("hint", subjectOf(choice), withCards(text));
      onHint(choice);
    });
  }

  #catchUp() {
    sayBehind();
    this.welcome();
    this.#onBehind();
  }
}

function subjectOf(choice) {
  if (choice === "pass") return pgettext("call", "Pass");
  return choice.length === 1 ? suitLabel(choice) : cardChip(choice);
}

/** The coach names a card in words and then as "(JH)"; here that becomes a little card. */
export function withCards(text) {
  return text
    .split(/\(([789TJQKA][CDHS])\)/)
    .map((part, index) => (index % 2 ? cardChip(part) : part));
}
