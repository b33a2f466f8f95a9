// Loads the stemmer for a page's language. The build publishes only those that a site needs.

import { page, root } from "./page.js";

/**
 * A page's language. It has no stemmer if there is none for it, or if that fails to load, and then
 * a plural is found only as a typo is.
 *
 * @param {Document} within
 * @returns {Promise<import("./vocabulary.js").Language>}
 */
export async function languageOf(within) {
  const { language: tag, stemmer } = page(within);
  const loaded = stemmer && (await import(new URL(stemmer, root).href).catch(() => undefined));
  return { tag, stem: loaded?.stemmer };
}
