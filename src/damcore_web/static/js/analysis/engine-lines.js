// The engine's best lines and the evaluation bar, kept up to date while it searches.

import { Activity } from "../lib/activity.js";
import { fill, h, setVariables } from "../lib/dom.js";
import { _, locale } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { changeSettings, settings } from "../lib/settings.js";
import { button } from "../ui/buttons.js";
import { switchField } from "../ui/fields.js";
import { proofText, scoreText } from "./scores.js";
import { openTables } from "./tables-dialog.js";

const SECONDS = 10;
const DEEPER_SECONDS = 60;
const LINES = 3;

export class EngineLines {
  bar = h(".evaluation", {
    role: "meter",
    "aria-label": _("White's chances"),
    "aria-valuenow": 50,
  });
  #score = h("strong.score");
  #effort = h(".effort");
  // The same buttons throughout, so that an update never swallows a click.
  #rows = Array.from({ length: LINES }, (_, index) =>
    h("button.line", { type: "button", onclick: () => this.#onPick(this.#lines[index].steps[0]) }),
  );
  #tables = button("tables", _("Build endgame tables to be certain"), () =>
    openTables(this.#subject?.game.variant),
  );
  #lines = [];
  #subject = null;
  #searching;
  #onBest;
  #onPick;

  constructor(lifetime, { onBest, onPick }) {
    this.#searching = new Activity(lifetime);
    this.#onBest = onBest;
    this.#onPick = onPick;
    const toggle = switchField("engine", (change) => {
      changeSettings(change);
      this.#search(SECONDS);
    });
    this.element = h(
      "section.engine",
      h("header", this.#score, this.#effort, toggle),
      this.#rows,
      this.#tables,
    );
    this.#tables.hidden = true;
    document.addEventListener("tableschange", () => this.#search(SECONDS), { signal: lifetime });
    // A tab that nobody looks at must not take the processor from one that is played in.
    document.addEventListener("visibilitychange", () => this.#search(SECONDS), {
      signal: lifetime,
    });
  }

  /** `game` is how the server is asked about the position. */
  analyse(game, { legal, outcome, results }) {
    this.#subject = { game, outcome, results, hasMoves: legal.length > 0 };
    this.#search(SECONDS);
  }

  /** The score stays until the next one comes, so that the bar moves calmly. */
  stop() {
    this.#subject = null;
    this.#searching.stop();
    this.#showLines([]);
  }

  #search(seconds) {
    this.#searching.stop();
    if (!this.#subject) return;
    const { game, outcome, results, hasMoves } = this.#subject;
    if (outcome) this.#tables.hidden = true;
    if (outcome) this.#showScore(results[outcome.result], outcome.result[0] - 1);
    else if (!settings.engine) this.#showScore("–", 0);
    fill(this.#effort, outcome?.text ?? (settings.engine ? _("Searching") : _("Switched off")));
    if (!settings.engine || !hasMoves || document.hidden) {
      this.#tables.hidden = true;
      this.#showLines([]);
      this.#onBest(null);
      return;
    }
    const deeper = seconds === DEEPER_SECONDS;
    this.#searching.run((signal) =>
      listen("draughts/analyse", { ...game, seconds, deeper }, signal, (report) => {
        if (!report.lines[0]?.steps.length) return;
        this.#showLines(report.lines);
        this.#onBest(report.lines[0].steps[0]);
        if (!outcome) this.#showVerdict(report, deeper);
      }),
    );
  }

  #showVerdict({ lines: [best], depth, nodes, done, lacks_tables, kept_by, at }, isDeeper) {
    this.#showScore(scoreText(best), best.chances);
    const positions = nodes.toLocaleString(locale(), { notation: "compact" });
    const effort = _("Depth {depth} · {positions} positions", { depth, positions });
    const kept = kept_by && [
      _("kept from damcore {version}", { version: kept_by }),
      isDeeper && !done && _("now at depth {depth}", { depth: at }),
    ];
    const details = [effort, kept].flat().filter(Boolean).join(" · ");
    const words = proofText(best) || best.words;
    const hasEffort = !best.proof || (kept && best.proof !== "tables");
    const text = hasEffort ? [h("strong", words), details] : words;
    this.#tables.hidden = !lacks_tables || Boolean(best.proof);
    const isFinal = best.proof && best.proof !== "upper_bound";
    const deepen = () => this.#search(DEEPER_SECONDS);
    const canDeepen = !isFinal && (done || (kept_by && !isDeeper));
    const effortNow = h("", text, canDeepen && button("engine.deeper", _("Deeper"), deepen));
    // Left alone while nothing changes, so that an update never swallows a click.
    if (!effortNow.isEqualNode(this.#effort.firstChild)) fill(this.#effort, effortNow);
  }

  /** `chances` are White's, from -1 to 1. */
  #showScore(text, chances) {
    this.#score.textContent = text;
    const share = Math.round(50 + 50 * chances);
    setVariables(this.bar, { share: `${share}%` });
    Object.assign(this.bar, { ariaValueNow: share, ariaValueText: text });
  }

  #showLines(lines) {
    this.#lines = lines;
    this.#rows.forEach((row, index) => {
      const line = lines[index];
      row.disabled = !line;
      if (!line) return fill(row);
      const [first, ...rest] = line.steps.map((step) => step.text);
      const score = h(
        "span.line-score",
        { "data-side": line.score < 0 ? "black" : "white", title: proofText(line) || line.words },
        scoreText(line),
      );
      fill(row, score, h("span.line-moves", h("strong", first), ` ${rest.join(" ")}`));
    });
  }
}
