// The page's words in the chosen language, from the gettext catalogues that the server has.
//
// Babel extracts the messages, so each is a string literal. It overlooks a call within the
// arguments of another, so give the inner one a variable. A call at the top of a module would
// come before the catalogues, and not follow a change of language.

import { offerLanguages, settings } from "./settings.js";

/**
 * Messages are keyed as in a `.mo` file; `plural` has the plural form of each count below 200.
 * @type {Record<string, {messages: Record<string, string[]>, plural: number[]}>}
 */
let catalogues = {};

/** @param {typeof catalogues} served */
export function useCatalogues(served) {
  catalogues = served;
  offerLanguages(Object.keys(served));
}

/**
 * @param {string} message
 * @param {Record<string, any>} [fields] The value of each {name}.
 */
export function _(message, fields) {
  return filled(lookUp(message) ?? message, fields);
}

/**
 * @param {string} context
 * @param {string} message
 * @param {Record<string, any>} [fields]
 */
export function pgettext(context, message, fields) {
  return filled(lookUp(`${context}\x04${message}`) ?? message, fields);
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} n It is the field {n} too.
 * @param {Record<string, any>} [fields]
 */
export function ngettext(singular, plural, n, fields) {
  const form = catalogues[settings.lang]?.plural[n < 200 ? n : 100 + (n % 100)];
  return filled(lookUp(singular, form) ?? (n === 1 ? singular : plural), { n, ...fields });
}

/** For dates and numbers. */
export function locale() {
  return settings.lang === "en" ? "en-GB" : languageTag(settings.lang);
}

/** What a language calls itself. @param {string} lang */
export function languageName(lang) {
  const tag = languageTag(lang);
  return new Intl.DisplayNames(tag, { type: "language" }).of(tag);
}

/** Browsers write gettext's pt_BR as pt-BR. @param {string} lang */
export function languageTag(lang) {
  return lang.replace("_", "-");
}

/** @param {string} key */
function lookUp(key, form = 0) {
  return catalogues[settings.lang]?.messages[key]?.[form];
}

/**
 * @param {string} text
 * @param {Record<string, any>} [fields]
 */
function filled(text, fields = {}) {
  return text.replace(/\{(\w+)\}/g, (field, name) => fields[name] ?? field);
}
