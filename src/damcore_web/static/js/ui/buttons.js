import { h, icon } from "../lib/dom.js";

// `action` becomes the button's data-action, by which it is found in any language.

/**
 * @param {string} action
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{look?: string, picture?: string}} [options]
 */
export function button(action, label, onclick, { look = "plain", picture } = {}) {
  const attributes = { type: "button", onclick, "data-action": action };
  return h(`button.button.${look}`, attributes, picture && icon(picture), label);
}

export function primaryButton(action, label, onclick) {
  return button(action, label, onclick, { look: "primary" });
}

/** For a toolbar: a picture above its words. */
export function tool(action, label, picture, onclick) {
  const attributes = { type: "button", onclick, "data-action": action };
  return h("button.tool", attributes, icon(picture), h("span", label));
}

export function iconButton(action, label, picture, onclick) {
  const names = { "aria-label": label, title: label, "data-action": action };
  return h("button.icon-button", { type: "button", onclick, ...names }, icon(picture));
}
