import { Activity } from "../lib/activity.js";
import { fill, h, icon } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { upload } from "../lib/server.js";
import { button, primaryButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";

const MAX_BYTES = 1_000_000;

/** The games in a text or a file. One that cannot be read has a `problem`. */
async function readGames(content, variant, signal) {
  if (new Blob([content]).size > MAX_BYTES) return { games: [{ problem: t("import.large") }] };
  const body = await new Blob([content]).arrayBuffer();
  const { games, more } = await upload(`draughts/import?variant=${variant}`, body, signal);
  return { games: games.length ? games : [{ problem: t("import.empty") }], more };
}

/** Asks for a FEN or PDN, or starts with the text that was `pasted` on the page. */
export function openImport(variant, onGame, pasted) {
  const dialog = new Dialog();
  const reading = new Activity(dialog.lifetime);
  const text = h("textarea", {
    rows: 8,
    autofocus: true,
    spellcheck: "false",
    "aria-label": t("import.title"),
    placeholder: "W:W31-50:B1-20\n\n1. 32-28 19-23 2. 28x19 14x23",
  });
  const findings = h(".findings", { role: "status" });
  const open = (game) => {
    dialog.close();
    if (game.is_cut) notify(t("import.cut"));
    onGame(game);
  };
  const read = (content) =>
    reading.run(async (signal) => {
      const { games, more } = await readGames(content, variant, signal);
      if (games.length > 1) fill(findings, gameChoice(games, more, open));
      else if (games[0].problem) fill(findings, h("p.warning", t("import.failed", games[0])));
      else open(games[0]);
    });
  const onchange = ({ target }) => {
    if (target.files[0]) read(target.files[0]);
    target.value = "";
  };
  const file = h(
    "label.button.plain.file",
    icon("import"),
    t("import.file"),
    h("input", { type: "file", onchange }),
  );
  dialog.show(
    t("import.title"),
    [h(".field-heading", h("p.note", t("import.help")), file), text, findings],
    [button("cancel", () => dialog.close()), primaryButton("import.open", () => read(text.value))],
  );
  if (pasted) read((text.value = pasted));
}

export function playersOf(tags, variant) {
  const names = variant === "american" ? [tags.Black, tags.White] : [tags.White, tags.Black];
  return names.some(isKnown) ? names.map((name) => name || "?").join(" – ") : null;
}

export function occasionOf(tags) {
  return [tags.Event, tags.Date, tags.Result].filter(isKnown).join(" · ");
}

function isKnown(value) {
  return Boolean(value) && !/^[?.*-]+$/.test(value);
}

function gameChoice(games, more, open) {
  const entry = (game, index) =>
    h(
      "button.game-entry",
      { type: "button", disabled: Boolean(game.problem), onclick: () => open(game) },
      h("strong", `${index + 1}. ${playersOf(game.tags, game.variant) ?? t("import.game")}`),
      h("small", game.problem ?? occasionOf(game.tags)),
    );
  const heading = t(more ? "import.first" : "import.choose", { count: games.length });
  return [h("p", heading), h(".game-entries", games.map(entry))];
}
