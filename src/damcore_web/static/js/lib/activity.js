import { notify } from "../ui/notices.js";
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

  async run(job) {
    this.stop();
    if (this.#lifetime.aborted) return;
    const controller = (this.#current = new AbortController());
    try {
      await job(controller.signal);
    } catch (error) {
      if (controller.signal.aborted) return;
      notify(error.message);
      if (!(error instanceof ServerError)) reportError(error);
    } finally {
      if (this.#current === controller) this.#current = null;
    }
  }

  stop() {
    this.#current?.abort();
    this.#current = null;
  }
}
