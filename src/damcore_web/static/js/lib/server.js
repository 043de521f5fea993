// Asking the server, and the one way to retry: a request is safe to repeat, so it is repeated.

import { notify } from "../ui/notices.js";
import { _ } from "./language.js";
import { settings } from "./settings.js";
import { sleep } from "./timing.js";

const RETRY_MS = 700;
const SLOWEST_RETRY_MS = 5000;
// No answer takes this long, unless it is never going to come.
const PATIENCE_MS = 20_000;
const TRY_AGAIN = [408, 409, 429];
// Any other refusal is believed when it is given a second time.
const REFUSALS = 2;
const CUT_SHORT = Symbol("cut short");
const FOR_EVER = new AbortController().signal;

export class ServerError extends Error {
  constructor(message, status, trouble) {
    super(message);
    this.status = status;
    this.trouble = trouble;
  }
}

export function ask(path, fields, signal = FOR_EVER, file = undefined) {
  const read = (response) => response.json().catch(() => CUT_SHORT);
  return request(...posting(path, fields, file), signal, read, PATIENCE_MS);
}

/** For a download, and for a request whose body is a file. */
export function addressOf(path, fields) {
  const given = Object.entries({ ...fields, lang: settings.lang });
  return `api/${path}?${new URLSearchParams(given.filter(([, value]) => (value ?? "") !== ""))}`;
}

/** A file of the page, as text. */
export function download(path) {
  const read = (response) => response.text().catch(() => CUT_SHORT);
  return request(path, {}, FOR_EVER, read, PATIENCE_MS);
}

/** For an answer that comes line by line, up to a line that says `done`. */
export function listen(path, fields, signal, onRecord, file) {
  return request(...posting(path, fields, file), signal, async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const chunk = await reader.read().catch(() => null);
      signal.throwIfAborted();
      if (!chunk || chunk.done) return CUT_SHORT;
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      for (const record of lines.map((line) => JSON.parse(line))) {
        onRecord?.(record);
        if (record.done) return record;
      }
    }
  });
}

function posting(path, fields, file) {
  const body = file ?? JSON.stringify({ ...fields, lang: settings.lang });
  return [file ? addressOf(path, fields) : `api/${path}`, { method: "POST", body }];
}

async function request(address, options, signal, read, patience) {
  let withdrawNotice;
  const say = (text) => {
    const withdrawEarlier = withdrawNotice;
    withdrawNotice = notify(text, { lasting: true });
    withdrawEarlier?.();
  };
  try {
    for (let failures = 0, refusals = 0; ;) {
      // Aborting closes the connection, which is what stops the server's search.
      const limit = patience ? AbortSignal.any([signal, AbortSignal.timeout(patience)]) : signal;
      const response = await fetch(address, { ...options, signal: limit }).catch(() => null);
      const answer = response?.ok ? await read(response) : CUT_SHORT;
      signal.throwIfAborted();
      if (answer !== CUT_SHORT) return answer;
      if (!response) {
        say(
          _(
            "The server does not answer. Start “damcore play” again, and your game goes on by itself.",
          ),
        );
      } else if (!response.ok) {
        const { status, statusText } = response;
        const { error = statusText, trouble } = (await response.json().catch(() => null)) ?? {};
        const isRefusal = status < 500 && !TRY_AGAIN.includes(status);
        if (isRefusal && ++refusals === REFUSALS) throw new ServerError(error, status, trouble);
        if (!isRefusal && failures++)
          say(trouble ? error : _("The server cannot answer just now. The page keeps trying."));
      }
      await sleep(Math.min(RETRY_MS * Math.max(failures, 1), SLOWEST_RETRY_MS), signal);
    }
  } finally {
    withdrawNotice?.();
  }
}
