// Loads what the search box looks in: the game being read or, outside every game, the whole site.

import { addressOf } from "./addresses.js";
import { fetchData } from "./data.js";
import { page, root } from "./page.js";
import { Index } from "./ranking.js";
import { languageOf } from "./stemmers.js";

/** @typedef {[title: string, aliases: string[], path: string, context: string, text: string]} SearchRecord */
/** @typedef {Required<import("./ranking.js").Item> & {path: string}} Findable */

/** After working for this long, indexing lets the reader's typing through. */
const SLICE_MS = 30;

/** By address, which ends in the file's hash. @type {Map<string, Promise<Index<Findable>>>} */
const indexes = new Map();

/** The index that belongs with a page. Rejects if that very one can't be had. */
export function indexOf(within = document) {
  const { search } = page(within);
  const index = indexes.get(search) ?? load(search, within);
  indexes.set(search, index);
  index.catch(() => indexes.delete(search));
  return index;
}

/**
 * Another game's index, as of the pages that its results would lead to. Only those pages know its
 * hash, so that a change to one game is no update to the rest of the site.
 *
 * @param {string} path The game's folder.
 * @returns {Promise<Index<Findable>>} Rejects if the game can't be reached, or is from another
 *   release, whose index may have another form.
 */
export async function indexOfGame(path) {
  const response = await fetch(addressOf(path), { cache: "no-cache" });
  const home = new DOMParser().parseFromString(await response.text(), "text/html");
  const { assets, volume } = page(home);
  if (assets !== page().assets || volume !== path) throw new Error(`${path} is of another build.`);
  return indexOf(home);
}

/** @type {(address: string, within: Document) => Promise<Index<Findable>>} */
async function load(address, within) {
  const [response, language] = await Promise.all([
    fetchData(new URL(address, root)),
    languageOf(within),
  ]);
  /** @type {SearchRecord[]} */
  const records = await response.json();
  /** @type {Index<Findable>} */
  const index = new Index(language);
  let sliceEnd = performance.now() + SLICE_MS;
  for (const [title, aliases, path, context, text] of records) {
    index.add({ title, aliases, path, context, text });
    if (performance.now() < sliceEnd) continue;
    await new Promise((done) => setTimeout(done));
    sliceEnd = performance.now() + SLICE_MS;
  }
  return index;
}
