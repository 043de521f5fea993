// Moves what damcore 0.1.0 kept in the browser, in a place for each tab, into My games.
// The records stay where they are, with a mark that says of which moment the list has them.

import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { keysUnder, readText, setAside, writeText } from "../lib/storage.js";
import { remember } from "./current.js";

const OLD_KEY = /^\d+\/(game\/\w+|study\/\w+|klaverjas|klaberjass)$/;

export async function migrate() {
  const records = keysUnder(OLD_KEY).map((key) => {
    const [place, ...slot] = key.split("/");
    const used = Number(readText("localStorage", `${place}/used`)) || 0;
    return { key, place, slot: slot.join("/"), used };
  });
  // The one to go on with comes last: of the latest tab, and for the rules that are chosen.
  const rank = (/** @type {{slot: string, used: number}} */ { slot, used }) =>
    2 * used + Number(slot.endsWith(settings.variant));
  for (const record of records.sort((one, other) => rank(one) - rank(other))) {
    const mark = readText("localStorage", `${record.key}/moved`);
    if (mark !== String(record.used)) await move(record, mark === null);
  }
}

/**
 * @param {{key: string, place: string, slot: string, used: number}} old
 * @param {boolean} isNew
 */
async function move({ key, place, slot, used }, isNew) {
  let answer;
  try {
    const record = JSON.parse(readText("localStorage", key) ?? "");
    answer = await ask("games/adopt", { slot, record, used });
  } catch {
    return setAside(key);
  }
  if (answer.unreadable) return setAside(key);
  // A match that is in another --games folder is tried again at each start.
  writeText("localStorage", `${key}/moved`, answer.trouble ? "waiting" : used);
  if (!answer.id || (answer.trouble && !isNew)) return;
  const isOwn = readText("sessionStorage", "place") === place;
  const areas = isOwn ? ["localStorage", "sessionStorage"] : ["localStorage"];
  remember(slot.startsWith("study") ? "study" : slot, answer.id, areas);
}
