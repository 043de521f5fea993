import { reopen } from "../games/current.js";
import { notify } from "../ui/notices.js";
import { _ } from "./language.js";
import { ServerError } from "./server.js";

/** One job at a time: starting another, or the end of the screen's lifetime, aborts it. */
export class Activity {
  #lifetime;
  #current = null;

  constructor(lifetime) {
    this.#lifetime = lifetime;
    lifetime.addEventListener("abort", () => this.stop());
  }

  get isBusy() {
    return this.#current !== null;
  }

  /** @param {(signal: AbortSignal) => unknown} job */
  async run(job) {
    this.stop();
    if (this.#lifetime.aborted) return;
    const controller = (this.#current = new AbortController());
    try {
      await job(controller.signal);
    } catch (error) {
      if (controller.signal.aborted) return;
      // The game has left the server's folder; opening it again tells the player so.
      if (error.trouble) return reopen();
      const action = { key: "server.again", label: _("Try again"), run: reopen };
      const text =
        error instanceof ServerError
          ? _("That did not work: {cause}. Your games are saved.", { cause: error.message })
          : _("That did not work. Your games are saved.");
      const withdraw = notify(text, { lasting: true, action });
      this.#lifetime.addEventListener("abort", withdraw);
      if (error instanceof ServerError) console.warn(error.message);
      else reportError(error);
    } finally {
      if (this.#current === controller) this.#current = null;
    }
  }

  stop() {
    this.#current?.abort();
    this.#current = null;
  }
}
