import { allSaved } from "../games/kept.js";
import { occasionOf, playersOf } from "../games/names.js";
import { Activity } from "../lib/activity.js";
import { fill, h, icon, unbroken } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { upload } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { button, primaryButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { blankStudy, newStudy } from "./study.js";

const MAX_BYTES = 1_000_000;
const MOST_WARNINGS = 3;

/** The games in a text or a file. One that cannot be read has a `problem`. */
async function readGames(content, variant, encoding, signal) {
  if (new Blob([content]).size > MAX_BYTES)
    return { games: [{ problem: _("it is larger than 1 MB") }] };
  const body = await new Blob([content]).arrayBuffer();
  const { drawRules, lang } = settings;
  const query = new URLSearchParams({ variant, draw_rules: drawRules, lang, encoding });
  const found = await upload(`draughts/import?${query}`, body, signal);
  if (!found.games.length) found.games = [{ problem: _("there is no position or game in it") }];
  return found;
}

/** One notice with the first few warnings, after any sentences that introduce them. */
function warn(warnings, sentences = []) {
  const text = [...sentences, warnings.slice(0, MOST_WARNINGS).join("; ")].join(" ").trim();
  if (text) notify(text, { seconds: 15 });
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
    warn(warnings);
    finish(kept);
  };
  const solve = async (exercises, signal) => {
    const kept = await blankStudy(signal, exercises[0].variant);
    Object.assign(kept.content, { exercises, areImported: true });
    kept.content.game.tags.Event = _("Exercises");
    kept.notes.practice = { exercise: 0 };
    finish(kept);
  };
  const addAll = async ({ games, more }, signal) => {
    const [problems, doubts] = [[], []];
    for (const [index, game] of games.entries()) {
      fill(
        findings,
        h("p", _("Adding game {number} of {count}…", { number: index + 1, count: games.length })),
      );

      const { kept, problem } = game.problem ? game : await newStudy({ game: game.game }, signal);
      if (problem) problems.push(problem);
      else doubts.push(...game.warnings);
      kept?.list();
      await allSaved();
    }
    const counts = { added: games.length - problems.length, count: games.length };
    const left = [
      more && _("The file has more: split it to add the rest."),
      problems.length && _("Left out:"),
    ].filter(Boolean);
    if (left.length)
      warn(problems, [_("{added} of {count} games have been added.", counts), ...left]);
    warn(doubts);
    location.hash = "games";
  };
  const offer = (games, more) => {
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
        readable.length > 1 &&
          button("import.all", _("Add all to My games"), () => run(addAll)({ games, more })),
      ),
    );
    findings.querySelector(".game-entry:enabled")?.setAttribute("aria-current", "true");
    findings.scrollIntoView({ block: "nearest" });
  };
  const read = (content, encoding = "") =>
    reading.run(async (signal) => {
      const { games, more, decoding } = await readGames(content, variant, encoding, signal);
      const readAs = (other) => read(content, other);
      fill(encodingField, decoding && encodingChoice(decoding, readAs));
      if (encoding) encodingField.querySelector("select").focus();
      // Text that was not UTF-8 waits for a look at its names.
      if (games.length > 1 || (decoding && !games[0].problem)) offer(games, more);
      else if (games[0].problem) refuse(games[0]);
      else if (games[0].exercise) await solve([games[0].exercise], signal);
      else await open(games[0], signal);
    });
  // Once there is a list, or a file on its way, Open is about that.
  const openChosen = () => {
    const chosen = findings.querySelector("[aria-current]");
    if (chosen) chosen.click();
    else if (text.value.trim() || !(reading.isBusy || findings.firstChild)) read(text.value);
  };
  text.addEventListener("input", () => [findings, encodingField].forEach((each) => fill(each)));
  const onchange = ({ target }) => {
    if (target.files[0]) read(target.files[0]);
    target.value = "";
  };
  const file = h(
    "label.button.plain.file",
    icon("import"),
    _("File"),
    h("input", { type: "file", onchange }),
  );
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
  if (pasted && isAtOnce) read(pasted);
}

function encodingChoice({ taken, choices, misfits }, onChoose) {
  const options = choices.map((name) => h("option", { selected: name === taken }, name));
  const onchange = ({ target }) => onChoose(target.value);
  return [
    h("label", _("Read as"), h("select", { name: "encoding", onchange }, options)),
    h("p.note", _("If names look wrong, choose another encoding.")),
    misfits.length > 0 && h("p.warning", misfits.slice(0, MOST_WARNINGS).join("; ")),
  ];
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
