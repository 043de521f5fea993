// Form fields for settings.

import { h, icon } from "../lib/dom.js";
import { CHOICES, settings } from "../lib/settings.js";
import { SETTING_WORDS, valueName } from "./setting-words.js";

/** A row of options of which one is chosen; `label` gives each its content. */
export function segments(name, values, chosen, label, onChoose) {
  const option = (value) => {
    const state = { name, value: String(value), checked: value === chosen };
    const input = h("input", { type: "radio", ...state, onchange: () => onChoose(value) });
    return h("label", input, h("span", label(value)));
  };
  return h(".segments", values.map(option));
}

/** `note` explains the chosen value. */
export function choiceField(name, onChange, { label, note, chosen = settings[name] } = {}) {
  const explanation = note && h("p.note", note(chosen));
  const choose = (value) => {
    if (note) explanation.textContent = note(value);
    onChange({ [name]: value });
  };
  label ??= (value) => valueName(name, value);
  const options = segments(name, CHOICES[name], chosen, label, choose);
  return h("fieldset.field", h("legend", SETTING_WORDS[name]().name), options, explanation);
}

export function explainedField(name, onChange, chosen) {
  return choiceField(name, onChange, {
    note: (value) => SETTING_WORDS[name]().notes[value],
    chosen,
  });
}

export function variantField(chosen, onChoose) {
  return explainedField("variant", ({ variant }) => onChoose(variant), chosen);
}

export function switchField(name, onChange) {
  const choose = (isOn) => onChange({ [name]: isOn });
  return toggle(name, SETTING_WORDS[name]().name, settings[name], choose);
}

export function toggle(name, label, checked, onChoose) {
  const state = { name, checked, onchange: ({ target }) => onChoose(target.checked) };
  return h("label.switch", label, h("input", { type: "checkbox", role: "switch", ...state }));
}

export function filePicker(label, attributes, onFiles) {
  const onchange = ({ target }) => {
    if (target.files.length) onFiles([...target.files]);
    target.value = "";
  };
  const input = h("input", { type: "file", ...attributes, onchange });
  return h("label.button.plain.file", icon("import"), label, input);
}
