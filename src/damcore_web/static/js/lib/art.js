// The pictures, fetched once and kept in the page, so that drawing never needs the server.

import { download } from "./server.js";

const SHEETS = ["icons", "cards"];
const IMAGES = ["logo", "white-man", "white-king", "black-man", "black-king"];

/** A shape NAME of a sheet becomes `#SHEET-NAME`, and an image the CSS variable `--NAME`. */
export async function loadArt() {
  await Promise.all([...SHEETS.map(loadSheet), ...IMAGES.map(loadImage)]);
}

/** @param {string} name */
async function loadSheet(name) {
  const text = await download(`art/${name}.svg`);
  const renamed = text.replace(/ (id="|href="#)/g, ` $1${name}-`);
  const sheet = new DOMParser().parseFromString(renamed, "image/svg+xml").documentElement;
  sheet.setAttribute("class", "art");
  sheet.setAttribute("aria-hidden", "true");
  document.body.append(sheet);
}

/** @param {string} name */
async function loadImage(name) {
  const image = new Blob([await download(`art/${name}.svg`)], { type: "image/svg+xml" });
  document.documentElement.style.setProperty(`--${name}`, `url("${URL.createObjectURL(image)}")`);
}
