// What can be done with a study as a whole. None of it replaces the study: another joins the list.

import { newGame } from "../draughts/game.js";
import { gameName } from "../draughts/names.js";
import { proposeGame } from "../draughts/new-game.js";
import { show, showInstead } from "../games/current.js";
import { occasionOf, playersOf } from "../games/names.js";
import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { changeSettings } from "../lib/settings.js";
import { button, tool } from "../ui/buttons.js";
import { propose } from "../ui/dialog.js";
import { variantField } from "../ui/fields.js";
import { panelHeading } from "../ui/layout.js";
import { openExport } from "./export-dialog.js";
import { openImport } from "./import-dialog.js";
import { blankStudy } from "./study.js";

/** @import { Kept } from "../games/kept.js" */

/**
 * @param {import("./study.js").Study} study
 * @param {AbortSignal} lifetime
 * @param {() => void} flip
 */
export function studyTools(study, lifetime, flip) {
  const { kept, variant } = study;
  const activity = new Activity(lifetime);

  /** @param {string} [pasted] */
  const importGame = (pasted) => {
    const open = (/** @type {Kept} */ other) =>
      showInstead(other, kept, _("What was on the board stays in My games."), () =>
        _("importing a game"),
      );
    // A paste may be a slip of the hand, so over any work it waits for Open.
    openImport(variant, open, { pasted, isAtOnce: study.isBlank });
  };
  const setUp = () => {
    const draft = { fen: study.current.step.fen };
    study.change(() => _("starting a set-up"), { draft });
    study.switchView();
  };
  const exportGame = () =>
    activity.run(async (signal) => {
      const fields = { study: study.content, title: kept.title };
      const position = { variant, fen: study.fen, flipped: study.flipped };
      openExport(position, (await ask("draughts/export", fields, signal)).pdn);
    });
  const playOn = () => {
    const { fen } = study;
    const asked = { variant, fen, side: kept.notes.side };
    proposeGame(asked, (/** @type {string} */ variant, /** @type {string} */ side) => {
      study.note({ side });
      const game = newGame(variant, { fen, side });
      game.list();
      changeSettings({ variant });
      show(game);
    });
  };
  const startAnother = () => {
    let chosen = variant;
    const field = variantField(variant, (/** @type {string} */ name) => (chosen = name));
    const stays = !study.isBlank && h("p.note", _("What was on the board stays in My games."));
    propose(pgettext("study", "New"), [field, stays], "import.open", _("Open"), () =>
      activity.run(async (signal) => show(await blankStudy(signal, chosen))),
    );
  };

  /** @param {ClipboardEvent} event */
  const onPaste = ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.closest("input, textarea");
    if (!isTyping && !document.querySelector("dialog[open]")) {
      importGame(clipboardData?.getData("text"));
    }
  };
  document.addEventListener("paste", onPaste, { signal: lifetime });

  const { tags } = study.content.game;
  const [players, detail] = [playersOf(tags, variant), h("p")];
  const playOnTool = tool("play.here", _("Play on"), "play", playOn);
  return {
    heading: panelHeading(
      kept.title || players || _("Analysis"),
      detail,
      button("study.new", pgettext("study", "New"), startAnother),
    ),
    bar: h(
      ".toolbar",
      tool("import", pgettext("button", "Import"), "import", () => importGame()),
      tool("editor", _("Set up"), "edit", setUp),
      tool("export", pgettext("button", "Export"), "export", exportGame),
      tool("flip", _("Flip"), "flip", flip),
      playOnTool,
    ),
    playOn: playOnTool,
    update() {
      const occasion = occasionOf({ ...tags, Result: study.result ?? "*" });
      const parts = [gameName(variant), kept.title && players, occasion];
      detail.title = detail.textContent = parts.filter(Boolean).join(" · ");
    },
  };
}
