// Offers to build the endgame tables of five and six pieces, and follows the server's build.

import { gameName } from "../draughts/names.js";
import { Activity } from "../lib/activity.js";
import { fill, h } from "../lib/dom.js";
import { _, locale } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { sleep } from "../lib/timing.js";
import { button } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { segments } from "../ui/fields.js";
import { notify } from "../ui/notices.js";

/**
 * @typedef {object} Build
 * @property {"none" | "running" | "built" | "stopped" | "failed"} status
 * @property {string} variant
 * @property {number} pieces
 * @property {number} share From 0 to 1.
 * @property {string | null} error
 */

const WITH_TABLES = ["international", "american"];
const LOOK_AGAIN_MS = 1000;
// It outlasts the dialog, to say when the build has ended.
const watching = new Activity(new AbortController().signal);

/** @param {string} variant */
export function openTables(variant) {
  if (!WITH_TABLES.includes(variant)) variant = WITH_TABLES[0];
  const dialog = new Dialog();
  const content = h(".tables.stack", { "aria-live": "polite" }, h("p.note", _("One moment…")));
  const bar = h("progress", { "aria-label": _("Endgame tables") });
  const percentage = h("span", { "aria-hidden": "true" });

  /** @param {string} path */
  const follow = (path, fields = {}) =>
    watching.run(async (signal) => {
      /** @type {Build} */
      let build = await ask(path, fields, signal);
      const wasRunning = build.status === "running";
      if (wasRunning) showRunning(build);
      while (build.status === "running") {
        bar.value = build.share;
        percentage.textContent = build.share.toLocaleString(locale(), { style: "percent" });
        await sleep(LOOK_AGAIN_MS, signal);
        build = await ask("tables/progress", {}, signal);
      }
      if (wasRunning) document.dispatchEvent(new Event("tableschange"));
      if (!dialog.lifetime.aborted) await showOffers(build, signal);
      else if (wasRunning && build.status !== "none") notify(endingOf(build), { seconds: 20 });
    });

  /** @param {Build} build */
  const showRunning = (build) => {
    variant = build.variant;
    const values = { pieces: build.pieces, game: gameName(variant) };
    const stop = button("tables.stop", _("Stop"), () => follow("tables/stop"));
    fill(
      content,
      h("strong", _("{game}: building the tables of {pieces} pieces", values)),
      h(".progress-row", bar, percentage, stop),
      h("p.note", _("You can close this. The build goes on as long as “damcore play” runs.")),
    );
  };

  /**
   * @param {Build} last
   * @param {AbortSignal} signal
   */
  const showOffers = async (last, signal) => {
    const { offers, folder } = await ask("tables/offers", { variant }, signal);
    const isOwn = last.variant === variant;
    const row = (/** @type {{pieces: number, needs: string | false}} */ { pieces, needs }) => {
      const isBegun = isOwn && last.pieces === pieces && last.status === "stopped";
      const start = () => follow("tables/build", { variant, pieces });
      return h(
        ".table-offer",
        { "data-pieces": pieces },
        h("strong", _("Up to {pieces} pieces", { pieces })),
        h("small.note", needs ? _("Takes {needs}.", { needs }) : _("Ready")),
        needs && button("tables.build", isBegun ? _("Resume") : _("Build"), start),
      );
    };
    const choose = (/** @type {string} */ chosen) => {
      variant = chosen;
      follow("tables/progress");
    };
    fill(
      content,
      segments("tables", WITH_TABLES, variant, gameName, choose),
      offers.map(row),
      isOwn && h(last.error ? "p.warning" : "p", endingOf(last)),
      h("p.note", _("Kept in {folder}", { folder })),
    );
  };

  const purpose = _(
    "With endgame tables the engine knows the result of a position for certain. Those of up to four pieces come with damcore. Larger ones are built once, on all cores, and you can stop and resume at any time.",
  );
  const close = button("close", _("Close"), () => dialog.close());
  dialog.show(_("Endgame tables"), [h("p", purpose), content], [close]);
  follow("tables/progress");
}

/** @param {Build} build */
function endingOf({ status, pieces, error }) {
  if (error) return _("The tables could not be built: {error}", { error });
  return status === "built"
    ? _("The tables of {pieces} pieces are ready, and in use.", { pieces })
    : _("The build has stopped. The tables that were finished are kept.");
}
