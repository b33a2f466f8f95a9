// Updates part of a page in place, so that focus, open folds and a tap under way all survive.

import { addressOf } from "./addresses.js";
import { all } from "./dom.js";
import { page } from "./page.js";
import { Idiomorph } from "./vendor/idiomorph.js";

/**
 * @param {Element} element
 * @param {string} html Its new contents, from rules_core.
 * @param {{typing?: boolean}} [options] `typing` spares the text in the focused box.
 */
export function morph(element, html, { typing = false } = {}) {
  Idiomorph.morph(element, html, {
    morphStyle: "innerHTML",
    ignoreActiveValue: typing,
    callbacks: { beforeAttributeUpdated: (/** @type {string} */ name) => name !== "open" },
  });
  // The core knows no addresses, and writes a link to one of the game's pages as "../glossary/".
  for (const link of all(element, "a[href^='../']")) {
    const path = link.getAttribute("href")?.replace("../", page().volume) ?? "";
    link.setAttribute("href", addressOf(path).href);
  }
}
