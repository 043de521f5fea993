import { h, icon } from "../lib/dom.js";
import { t } from "../lib/language.js";

// `key` names the words on a button, and is its data-action too.

/**
 * @param {string} key
 * @param {() => unknown} onclick
 * @param {{look?: string, picture?: string}} [options]
 */
export function button(key, onclick, { look = "plain", picture } = {}) {
  const attributes = { type: "button", onclick, "data-action": key };
  return h(`button.button.${look}`, attributes, picture && icon(picture), t(key));
}

export function primaryButton(key, onclick) {
  return button(key, onclick, { look: "primary" });
}

/** For a toolbar: a picture above its words. */
export function tool(key, picture, onclick) {
  const attributes = { type: "button", onclick, "data-action": key };
  return h("button.tool", attributes, icon(picture), h("span", t(key)));
}

export function iconButton(key, picture, onclick) {
  const names = { "aria-label": t(key), title: t(key), "data-action": key };
  return h("button.icon-button", { type: "button", onclick, ...names }, icon(picture));
}
