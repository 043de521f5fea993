// Records in the browser's storage, each with its format and version (docs/play.md).

const VERSION = 1;
// Where the browser refuses to store anything, the settings still last as long as the page.
const unsaved = new Map();
// The settings are read before anything can be said.
const untold = new Set();
let onTrouble = (trouble) => untold.add(trouble);

export function onStorageTrouble(listener) {
  onTrouble = listener;
  untold.forEach((trouble) => listener(trouble));
}

/** The record, or null. One that cannot be read is set aside, so that nothing overwrites it. */
export function load(key, format, isSound = () => true) {
  const text = unsaved.get(key) ?? readText("localStorage", key);
  if (text === null) return null;
  try {
    const record = JSON.parse(text);
    if (record.format === format && record.version === VERSION && isSound(record)) return record;
  } catch {
    // Not even JSON, or too far from the format to be checked.
  }
  setAside(key);
  return null;
}

export function save(key, format, record) {
  const text = JSON.stringify({ format, version: VERSION, ...record });
  if (writeText("localStorage", key, text)) {
    unsaved.delete(key);
    return;
  }
  if (!unsaved.size) onTrouble("unsaved");
  unsaved.set(key, text);
}

export function setAside(key) {
  const text = readText("localStorage", key);
  let place = `${key}/unreadable`;
  for (let number = 2; ![null, text].includes(readText("localStorage", place)); number++) {
    place = `${key}/unreadable/${number}`;
  }
  if (text !== null && writeText("localStorage", place, text)) {
    localStorage.removeItem(`damcore/${key}`);
  }
  unsaved.delete(key);
  onTrouble("unreadable");
}

/** `area` is "localStorage" or "sessionStorage"; even looking it up may be refused. */
export function readText(area, key) {
  try {
    return window[area].getItem(`damcore/${key}`);
  } catch {
    return null;
  }
}

export function writeText(area, key, text) {
  try {
    window[area].setItem(`damcore/${key}`, text);
    return true;
  } catch {
    return false;
  }
}

export function removeText(key) {
  unsaved.delete(key);
  if (readText("localStorage", key) !== null) localStorage.removeItem(`damcore/${key}`);
}

/**
 * The keys in the local storage that fit a pattern.
 * @param {RegExp} pattern
 */
export function keysUnder(pattern) {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith("damcore/"));
    return own.map((key) => key.slice("damcore/".length)).filter((key) => pattern.test(key));
  } catch {
    return [];
  }
}
