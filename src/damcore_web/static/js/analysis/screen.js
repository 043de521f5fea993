import { fill, h } from "../lib/dom.js";
import { showStage } from "../ui/layout.js";
import { Editor } from "./editor.js";
import { Study } from "./study.js";
import { StudyView } from "./study-view.js";

/** Switches between the study and the editor. Each view lasts until the next. */
export class AnalysisScreen {
  element = h(".analysis-screen");
  #study = new Study();
  #lifetime;
  #view = new AbortController();

  constructor(lifetime) {
    this.#lifetime = lifetime;
    this.showStudy();
  }

  showStudy() {
    this.#show((lifetime) => new StudyView(this.#study, this, lifetime));
  }

  edit(fen) {
    const { variant, flipped } = this.#study;
    const onDone = (edited) => {
      if (edited) this.#study.replace({ variant, flipped, fen: edited });
      this.showStudy();
    };
    this.#show((lifetime) => new Editor(this.#study, fen, lifetime, onDone));
  }

  #show(createView) {
    this.#view.abort();
    this.#view = new AbortController();
    fill(this.element, createView(AbortSignal.any([this.#lifetime, this.#view.signal])).element);
    showStage();
  }
}
