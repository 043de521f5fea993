// Each open tab holds a place of its own, and saves its games there. A reloaded tab returns to its
// place; a new or duplicated one takes the free place that was used last.

import { load, readText, save, setAside, writeText } from "./storage.js";

// After a reload, the page before may take a moment to let go.
const HANDOVER_MS = 1500;

let place = "1";

export async function claimPlace() {
  const own = readText("sessionStorage", "place");
  place = own && (await hold(own, HANDOVER_MS)) ? own : await holdFreePlace();
  writeText("sessionStorage", "place", place);
}

/** One of this tab's saved games. */
export class Slot {
  constructor(name, format) {
    this.key = `${place}/${name}`;
    this.format = format;
  }

  load(isSound) {
    return load(this.key, this.format, isSound);
  }

  save(record) {
    save(this.key, this.format, record);
    writeText("localStorage", `${place}/used`, Date.now());
  }

  setAside() {
    setAside(this.key);
  }
}

async function holdFreePlace() {
  const lastUse = (number) => Number(readText("localStorage", `${number}/used`));
  const known = [];
  while (lastUse(known.length + 1)) known.push(known.length + 1);
  known.sort((one, other) => lastUse(other) - lastUse(one));
  for (let index = 0; ; index++) {
    const candidate = String(known[index] ?? index + 1);
    if (await hold(candidate)) {
      if (!lastUse(candidate)) writeText("localStorage", `${candidate}/used`, 1);
      return candidate;
    }
  }
}

/** Whether this tab got the place. It keeps it until it closes. */
function hold(candidate, patience) {
  const options = patience ? { signal: AbortSignal.timeout(patience) } : { ifAvailable: true };
  return new Promise((resolve) => {
    navigator.locks
      .request(`damcore/${candidate}`, options, (lock) => {
        resolve(Boolean(lock));
        return lock && new Promise(() => {});
      })
      // A browser that refuses locks also stores nothing, so there is nothing to share.
      .catch((error) => resolve(error.name === "SecurityError"));
  });
}
