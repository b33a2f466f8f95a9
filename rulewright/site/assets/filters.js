// What the glossary and a collection's list share: a filter that forgives as the search does, and
// that is kept in the page's address.

import { linkedElement } from "./addresses.js";
import { readQuery, writeQuery } from "./navigation.js";
import { page } from "./page.js";
import { best, Index } from "./ranking.js";
import { languageOf } from "./stemmers.js";

/**
 * Makes the test for a filter's box of words.
 *
 * @template {import("./ranking.js").Item} T
 * @param {T[]} items
 * @param {() => void} refilter Called once the stemmer has arrived, if the test was used before.
 * @returns {(query: string) => Set<T>} Gives the items that a query leaves in the list.
 */
export function wordFilter(items, refilter) {
  /** @type {import("./vocabulary.js").Language} */
  let language = { tag: page().language };
  /** @type {Index<T> | undefined} */
  let index;
  languageOf(document).then((loaded) => {
    const wasUsed = Boolean(index);
    [language, index] = [loaded, undefined];
    if (wasUsed) refilter();
  });
  return (query) => {
    if (!query.trim()) return new Set(items);
    if (!index) {
      index = new Index(language);
      for (const item of items) index.add(item);
    }
    return new Set(best(index.matches(query)).map((match) => match.item));
  };
}

/** Whether the address names something in `list` that its filter hides. @param {Element} list */
function hidesLinked(list) {
  return list.contains(linkedElement()?.closest("[hidden]") ?? null);
}

/**
 * Puts a filter's values in the address, and leaves the rest of the query alone.
 *
 * @param {Element} list Already filtered.
 * @param {{name: string, value: string}[]} values
 */
export function writeFilter(list, values) {
  const query = readQuery();
  for (const { name, value } of values) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  // The reader has filtered out what they came for, and a reload must not bring it back.
  if (hidesLinked(list)) history.replaceState(history.state, "", location.href.split("#")[0]);
  writeQuery(query);
}

/**
 * Filters a list that has just read its controls from the address. A link wins over a filter, so
 * the controls are emptied if they hide what the address names.
 *
 * @param {Element} list
 * @param {{name: string, value: string}[]} controls
 * @param {() => void} filter Hides what the controls rule out.
 */
export function filterUnlessLinked(list, controls, filter) {
  filter();
  if (!hidesLinked(list)) return;
  for (const control of controls) control.value = "";
  filter();
  writeFilter(list, controls);
}
