// Between a page's path and its address.
//
// A path, such as "g/rules/", names a page whatever the host. The search index and the reader's
// pins hold paths. The address depends on the build: g/rules/, g/rules/index.html or g/rules.html.

import { all } from "./dom.js";
import { page, root } from "./page.js";

/**
 * @param {string} path From the site's root: "" or ending in a slash, and then any query or anchor.
 * @returns {URL} The address that the site's own links use for it.
 */
export function addressOf(path) {
  const { pageEnding, indexes } = page();
  const url = new URL(path, root);
  if (pageEnding === "/" || !url.pathname.endsWith("/")) return url;
  const isIndex = ["", ...indexes].some((index) => new URL(index, root).pathname === url.pathname);
  url.pathname = url.pathname.slice(0, -1) + (isIndex ? "/index.html" : pageEnding);
  return url;
}

/**
 * @param {URL | Location} url Any address at which a host may serve a page.
 * @returns {string | undefined} The page's path, quoted as it is in an address. Nothing if `url` is
 *   outside the site or can't be a page's. Whether there is such a page is not checked.
 */
export function pathOf(url) {
  if (!url.href.startsWith(root.href)) return;
  const path = url.pathname.slice(root.pathname.length).replace(/(^|\/)index\.html$/, "$1");
  if (path === "" || path.endsWith("/")) return path;
  if (page().pageEnding !== ".html") return;
  if (path.endsWith(".html")) return path.replace(/\.html$/, "/");
  // Some hosts take ".html" off every address.
  if (!/\.[^/]*$/.test(path)) return `${path}/`;
}

/** The path of the page being read, as `pathOf` gives it, whichever address the reader came by. */
export function currentPath(within = document) {
  const path = within.getElementById("rw-stamp")?.dataset.path ?? "";
  return pathOf(new URL(path, root)) ?? "";
}

/** The id that an address names after its #, or "". @param {URL | Location} url */
export function anchorOf(url) {
  try {
    return decodeURIComponent(url.hash.slice(1));
  } catch {
    return url.hash.slice(1); // It has a % that is no escape.
  }
}

/** The element that the page's address names, if there is one. */
export function linkedElement() {
  return elementCalled(anchorOf(location), document);
}

/**
 * The element with an id, or the heading that had it in release 0.1. That had hyphens for combining
 * marks, such as Hindi's vowels, and then numbered the headings that came out the same.
 *
 * @param {string} id
 * @param {Document} within
 */
export function elementCalled(id, within) {
  const found = within.getElementById(id);
  if (found || !id) return found;
  const repeats = new Map();
  for (const heading of all(within, ":is(h1, h2, h3, h4, h5, h6)[id]")) {
    const words = heading.textContent.toLowerCase().replace(/['’]/g, "");
    const name = words.match(/[\p{L}\p{N}_]+/gu)?.join("-");
    const count = repeats.get(name) ?? 0;
    if (id === (count ? `${name}-${count}` : name)) return heading;
    repeats.set(name, count + 1);
  }
  return null;
}
