// Adding files of any size to My games, with progress.

import { Activity } from "../lib/activity.js";
import { h, unbroken } from "../lib/dom.js";
import { _, locale } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { button, primaryButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { filePicker } from "../ui/fields.js";
import { search, searchBoard } from "./search.js";

/**
 * @typedef {{added: number, duplicates: number, unreadable: number}} Tally
 * @typedef {{taken: string, choices: string[], misfits: string[], sample?: string[]}} Decoding
 */

// What `damcore games add` takes from a folder.
const GAME_FILE = /^[^.].*\.(pdn|pgn|txt|gz|zip)$/i;
const MOST_MISFITS = 3;

/**
 * @param {Blob[]} [files] Without them, it asks for some.
 * @param {{encoding?: string, accepted?: string}} reading If the user has seen the encoding.
 */
export function openAdding(files, reading = {}) {
  const dialog = new Dialog();
  const adding = new Activity(dialog.lifetime);
  const bar = h("progress", { "aria-label": _("Add games") });
  const [counts, remarks] = [h("p", { role: "status" }), h(".remarks.stack")];
  const total = { added: 0, duplicates: 0, unreadable: 0 };
  const show = (/** @type {unknown} */ content, /** @type {unknown[]} */ ...actions) =>
    dialog.show(_("Add games"), content, actions);
  const cancel = button("cancel", _("Cancel"), () => dialog.close());

  const showTally = (/** @type {Tally} */ more) => {
    const sum = (/** @type {keyof Tally} */ name) =>
      (total[name] + more[name]).toLocaleString(locale());
    const sums = { added: sum("added"), known: sum("duplicates"), bad: sum("unreadable") };
    counts.textContent = _("Added: {added} · already there: {known} · unreadable: {bad}", sums);
  };
  const finish = () => {
    adding.stop();
    show(
      [counts, remarks],
      primaryButton("done", _("Done"), () => dialog.close()),
    );
  };

  /** Resolves when the user has accepted it, or chosen another. @param {Decoding} decoding */
  const confirm = (decoding) =>
    new Promise((resolve) => {
      const { taken, sample = [] } = decoding;
      const choose = (/** @type {string} */ encoding) => resolve({ encoding });
      const accept = () => resolve({ ...reading, accepted: taken });
      const lines = sample.map((line) => h("p", line));
      const content = [h(".encoding.stack", encodingChoice(decoding, choose)), h(".sample", lines)];
      show(content, cancel, primaryButton("games.accept", _("Add"), accept));
    });

  /** @param {(Blob & {name?: string})[]} all */
  const add = (all) =>
    adding.run(async (signal) => {
      const size = all.reduce((sum, file) => sum + file.size, 1);
      let sizeDone = 0;
      // What was added stays, however the dialog ends.
      dialog.lifetime.addEventListener("abort", showList);
      for (const file of all) {
        const onReport = (/** @type {Tally & {share?: number}} */ report) => {
          if (report.share === undefined) return;
          bar.value = (sizeDone + report.share * file.size) / size;
          showTally(report);
        };
        const send = () => {
          const stop = button("games.stop", _("Stop"), finish);
          show([h("strong", file.name), h(".progress-row", bar, stop), counts, remarks]);
          return listen("games/add", { name: file.name, ...reading }, signal, onReport, file);
        };
        let answer = await send();
        while (answer.decoding) {
          reading = await confirm(answer.decoding);
          answer = await send();
        }
        reading = { accepted: reading.accepted };
        total.added += answer.added;
        total.duplicates += answer.duplicates;
        total.unreadable += answer.unreadable;
        sizeDone += file.size;
        for (const text of answer.problems) remarks.append(h("p.warning", unbroken(text)));
        for (const text of answer.warnings) remarks.append(h("p.note", unbroken(text)));
      }
      finish();
    });

  showTally(total);
  if (files) return add(files);
  const inFolder = (/** @type {File[]} */ all) =>
    add(all.filter(({ name }) => GAME_FILE.test(name)));
  const pickers = h(
    ".button-row",
    filePicker(_("Files"), { multiple: true }, add),
    filePicker(_("A folder"), { webkitdirectory: true }, inFolder),
  );
  const purpose = _(
    "PDN files of any size, also packed as zip or gzip. A game that is already there is not added again.",
  );
  return show([h("p", purpose), pickers], cancel);
}

function showList() {
  for (const name of Object.keys(search)) delete search[name];
  searchBoard({});
}

/**
 * @param {Decoding} decoding
 * @param {(encoding: string) => void} onChoose
 */
export function encodingChoice({ taken, choices, misfits }, onChoose) {
  const options = choices.map((name) => h("option", { selected: name === taken }, name));
  const select = h("select", { name: "encoding", onchange: () => onChoose(select.value) }, options);
  return [
    h("label", _("Read as"), select),
    h("p.note", _("If names look wrong, choose another encoding.")),
    misfits.length > 0 && h("p.warning", misfits.slice(0, MOST_MISFITS).join("; ")),
  ];
}
