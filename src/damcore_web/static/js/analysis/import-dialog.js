import { encodingChoice, openAdding } from "../games/adding.js";
import { occasionOf, playersOf } from "../games/names.js";
import { Activity } from "../lib/activity.js";
import { fill, h, unbroken } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { button, primaryButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { filePicker } from "../ui/fields.js";
import { notify } from "../ui/notices.js";
import { blankStudy, newStudy } from "./study.js";

const MAX_BYTES = 4_000_000;
const ARCHIVE = /\.(zip|gz)$/i;
const MOST_WARNINGS = 3;

/** The games in a text or a file. One that cannot be read has a `problem`. */
async function readGames(content, variant, encoding, signal) {
  const fields = { variant, draw_rules: settings.drawRules, encoding };
  const found = await ask("draughts/import", fields, signal, content);
  if (!found.games.length) found.games = [{ problem: _("there is no position or game in it") }];
  return found;
}

/** Asks for a FEN or PDN, or starts with the text that was `pasted` on the page. */
export function openImport(variant, onStudy, { pasted, isAtOnce }) {
  const dialog = new Dialog();
  const reading = new Activity(dialog.lifetime);
  const text = h("textarea", {
    rows: 8,
    autofocus: true,
    spellcheck: "false",
    "aria-label": _("Open a position or a game"),
    placeholder: "W:W31-50:B1-20\n\n1. 32-28 19-23 2. 28x19 14x23",
  });
  const encodingField = h(".encoding.stack");
  const findings = h(".findings.stack", { role: "status" });
  const refuse = (game) =>
    fill(findings, h("p.warning", unbroken(_("This cannot be read: {problem}", game))));
  const finish = (kept) => {
    dialog.close();
    onStudy(kept);
  };
  const open = async ({ game, warnings }, signal) => {
    const { kept, problem } = await newStudy({ game }, signal);
    if (problem) return refuse({ problem });
    if (warnings.length) notify(warnings.slice(0, MOST_WARNINGS).join("; "), { seconds: 15 });
    finish(kept);
  };
  const solve = async (exercises, signal) => {
    const kept = await blankStudy(signal, exercises[0].variant);
    Object.assign(kept.content, { exercises, areImported: true });
    kept.content.game.tags.Event = _("Exercises");
    kept.notes.practice = { exercise: 0 };
    finish(kept);
  };
  const adder = (files, reading) =>
    button("import.all", _("Add all to My games"), () => {
      dialog.close();
      openAdding(files, reading);
    });
  const offer = (games, more, addAll) => {
    const run = (job) => (subject) => reading.run((signal) => job(subject, signal));
    const readable = games.filter((game) => !game.problem);
    const exercises = readable.map((game) => game.exercise).filter(Boolean);
    fill(
      findings,
      gameChoice(games, more, run(open)),
      h(
        ".button-row",
        exercises.length > 0 &&
          button("import.solve", _("Solve the exercises"), () => run(solve)(exercises)),
        readable.length > 1 && addAll,
      ),
    );
    findings.querySelector(".game-entry:enabled")?.setAttribute("aria-current", "true");
    findings.scrollIntoView({ block: "nearest" });
  };
  const readAll = (files) => {
    const [file] = files;
    if (files.length === 1 && file.size <= MAX_BYTES && !ARCHIVE.test(file.name)) return read(file);
    reading.stop();
    fill(encodingField);
    const words = _("This is too much to choose from here. In My games you can search it.");
    fill(findings, h("p", words), adder(files));
  };
  const read = (content, encoding = "") =>
    reading.run(async (signal) => {
      const { games, more, decoding } = await readGames(content, variant, encoding, signal);
      const readAs = (other) => read(content, other);
      fill(encodingField, decoding && encodingChoice(decoding, readAs));
      if (encoding) encodingField.querySelector("select").focus();
      const addAll = adder([content], { encoding, accepted: decoding?.taken });
      // Text that was not UTF-8 waits for a look at its names.
      if (games.length > 1 || (decoding && !games[0].problem)) offer(games, more, addAll);
      else if (games[0].problem) refuse(games[0]);
      else if (games[0].exercise) await solve([games[0].exercise], signal);
      else await open(games[0], signal);
    });
  // Once there is a list, or a file on its way, Open is about that.
  const openChosen = () => {
    const chosen = findings.querySelector("[aria-current]");
    if (chosen) chosen.click();
    else if (text.value.trim() || !(reading.isBusy || findings.firstChild))
      readAll([new Blob([text.value])]);
  };
  text.addEventListener("input", () => [findings, encodingField].forEach((each) => fill(each)));
  const file = filePicker(_("File"), { multiple: true }, readAll);
  dialog.show(
    _("Open a position or a game"),
    [
      h(".field-heading", h("p.note", _("Paste a FEN or PDN, or choose a file.")), file),
      text,
      encodingField,
      findings,
    ],
    [
      button("cancel", _("Cancel"), () => dialog.close()),
      primaryButton("import.open", _("Open"), openChosen),
    ],
  );
  if (pasted) text.value = pasted;
  if (pasted && isAtOnce) readAll([new Blob([pasted])]);
}

function gameChoice(games, more, open) {
  const entry = (game, index) =>
    h(
      "button.game-entry",
      { type: "button", disabled: Boolean(game.problem), onclick: () => open(game) },
      h(
        "strong",
        `${index + 1}. ${playersOf(game.tags, game.variant) ?? pgettext("draughts", "Game")}`,
      ),
      h("small.note", unbroken(game.problem ?? occasionOf(game.tags))),
      game.excerpt && h("small.note", game.excerpt),
    );
  const count = games.length;
  const heading = more
    ? _("There are more games; these are the first {count}:", { count })
    : _("Choose one of {count} games:", { count });
  return [count > 1 && h("p", heading), h(".game-entries", games.map(entry))];
}
