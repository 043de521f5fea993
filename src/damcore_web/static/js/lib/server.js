// Asking the server. A request is safe to repeat, so it simply waits for a server that is away.

import { notify } from "../ui/notices.js";
import { t } from "./language.js";
import { settings } from "./settings.js";
import { sleep } from "./timing.js";

const RETRY_MS = 700;
const TRY_AGAIN = [429, 503];
const CUT_SHORT = Symbol("cut short");

export class ServerError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function ask(path, fields, signal) {
  return upload(path, withLanguage(fields), signal);
}

export function upload(path, body, signal) {
  return request(path, body, signal, (response) => response.json().catch(() => CUT_SHORT));
}

/** For an answer that comes line by line. */
export function listen(path, fields, signal, onRecord) {
  return request(path, withLanguage(fields), signal, async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const chunk = await reader.read().catch(() => null);
      signal.throwIfAborted();
      if (!chunk || chunk.done) return chunk ?? CUT_SHORT;
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) onRecord(JSON.parse(line));
    }
  });
}

function withLanguage(fields) {
  return JSON.stringify({ ...fields, lang: settings.lang });
}

async function request(path, body, signal, read) {
  let withdrawNotice;
  try {
    for (;;) {
      // Aborting closes the connection, which is what stops the server's search.
      const response = await fetch(`api/${path}`, { method: "POST", body, signal }).catch(
        () => null,
      );
      signal.throwIfAborted();
      if (!response) {
        withdrawNotice ??= notify(t("server.away"), { lasting: true });
      } else if (response.ok) {
        const answer = await read(response);
        signal.throwIfAborted();
        if (answer !== CUT_SHORT) return answer;
      } else if (!TRY_AGAIN.includes(response.status)) {
        throw new ServerError((await response.json()).error, response.status);
      }
      await sleep(RETRY_MS, signal);
    }
  } finally {
    withdrawNotice?.();
  }
}
