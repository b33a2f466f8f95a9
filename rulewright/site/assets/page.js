// What the build says about the page being read.

import { one } from "./dom.js";

/**
 * @typedef {object} Settings
 * @property {string} assets The folder of these scripts. Every path is from the site's root.
 * @property {string} runtime Pyodide's folder.
 * @property {string} volume The folder of the game being read, or "".
 * @property {string} search
 * @property {string} language
 * @property {string} [stemmer] The script that finds the stems of that language's words.
 * @property {[path: string, title: string][]} [games] Given only on the pages outside every game.
 * @property {string} [rules]
 * @property {string} [game]
 * @property {boolean} [keepsConditions] Whether the game's sheet has conditions.
 * @property {"/" | "/index.html" | ".html"} pageEnding What follows a page's name in its address.
 * @property {string[]} indexes The paths of the pages that are a folder's index.html even so.
 * @property {Record<string, string>} words
 * @property {"ltr" | "rtl"} direction
 */

// A browser that does load modules from a disk still can't fetch the rules. Every script that needs
// a server imports this one, so they all stop here, and from-disk.js tells the reader why.
if (location.protocol === "file:") throw new Error("These scripts need a web server.");

export const root = new URL("../../", import.meta.url);

/** The mark of the build that this game's pages are from. stamps.py makes it. */
export function stamp(within = document) {
  return within.getElementById("rw-stamp")?.dataset.stamp ?? "";
}

/** @returns {Settings} */
export function page(within = document) {
  const settings = JSON.parse(one(within, "#rw-page").dataset.settings ?? "");
  const [, , searchHash, rulesHash] = stamp(within).split(".");
  settings.search += `?v=${searchHash}`;
  if (settings.rules) settings.rules += `?v=${rulesHash}`;
  return settings;
}

/**
 * One of the product's phrases in the game's own words, with its blanks filled.
 *
 * @param {string} text
 * @param {Record<string, string | number>} [blanks]
 */
export function phrase(text, blanks = {}) {
  const { words, direction } = page();
  const isReversed = direction === "rtl";
  // Unicode's isolates keep English in order among text from the right, as in direction.py.
  const worded = words[text] ?? (isReversed ? `\u2066${text}\u2069` : text);
  return worded.replace(/\{(\w+)\}/g, (blank, name) => {
    const value = String(blanks[name] ?? blank);
    return isReversed ? `\u2068${value}\u2069` : value;
  });
}
