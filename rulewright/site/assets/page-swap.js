// Fetches a page, and puts it in the place of the one being read.

import { all, make } from "./dom.js";
import { page, stamp } from "./page.js";

// The container comes first, as it holds the settings that the header's elements read.
const PARTS = ["container", "logo", "announce"].map((name) => `[data-md-component=${name}]`);
const HEAD_TAGS = "meta[name], meta[property], link:not([rel=stylesheet], [rel=preload])";
const SCRIPTS = "script:is(:not([type]), [type=module], [type*=javascript])";

const { assets } = page();
const stylesheets = stylesheetsOf(document, location.href);
/** The stamp that each game had when this document first showed it. */
const stamps = new Map([[page().volume, stamp()]]);

/**
 * @param {URL} url
 * @param {AbortSignal} signal
 * @returns {Promise<{document: Document, address: URL} | undefined>} The page, and its address
 *   after any redirects. Nothing if it needs a document of its own. Rejects if the fetch fails.
 */
export async function fetchPage(url, signal) {
  if (hasOwnScripts(document)) return;
  // The browser's own cache is asked first, and may hold an earlier build's page.
  for (const cache of /** @type {RequestCache[]} */ (["default", "no-cache"])) {
    const response = await fetch(url.origin + url.pathname, { cache, signal });
    if (!response.ok || !response.headers.get("Content-Type")?.includes("html")) return;
    const next = new DOMParser().parseFromString(await response.text(), "text/html");
    const address = new URL(url.search + url.hash, response.url);
    if (address.origin !== location.origin || !next.getElementById("rw-page")) return;
    if (!isOfThisBuild(next)) continue;
    const isStyled = stylesheetsOf(next, response.url).every((each) => stylesheets.includes(each));
    if (hasOwnScripts(next) || !isStyled) return;
    return { document: next, address };
  }
}

/** Another build's page needs that build's scripts and rules. @param {Document} next */
function isOfThisBuild(next) {
  const settings = page(next);
  return settings.assets === assets && (stamps.get(settings.volume) ?? stamp(next)) === stamp(next);
}

/**
 * An author's script expects a new document: it waits for its events, declares its names once, and
 * counts on leaving the page to stop its timers.
 *
 * @param {Document} within
 */
function hasOwnScripts(within) {
  return Boolean(within.querySelector(`#rw-content ${SCRIPTS}`));
}

/**
 * @param {Document} within
 * @param {string} address Where it came from.
 */
function stylesheetsOf(within, address) {
  const links = all(within.head, "link[rel=stylesheet]");
  return links.map((link) => new URL(link.getAttribute("href") ?? "", address).href);
}

/** Shows a page from `fetchPage`. The address bar must name it already. @param {Document} next */
export function swapIn(next) {
  stamps.set(page(next).volume, stamp(next));
  document.title = next.title;
  swapHeadTags(next);
  for (const selector of PARTS) {
    const [old, part] = [document.querySelector(selector), next.querySelector(selector)];
    if (!old || !part) continue;
    old.replaceWith(part);
    for (const script of all(part, SCRIPTS)) script.replaceWith(runnable(script));
  }
}

/** Tags that both pages have stay, so that the icon is not fetched again. @param {Document} next */
function swapHeadTags(next) {
  makeHeadLinksAbsolute(next);
  const wanted = new Map(all(next.head, HEAD_TAGS).map((tag) => [tag.outerHTML, tag]));
  for (const tag of all(document.head, HEAD_TAGS)) if (!wanted.delete(tag.outerHTML)) tag.remove();
  document.head.append(...wanted.values());
}

/** A link that stays must mean the same at the next page's address. @param {Document} within */
function makeHeadLinksAbsolute(within) {
  for (const link of all(within.head, `:is(${HEAD_TAGS})[href]`)) {
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", location.href).href);
  }
}

/** A browser runs no script that came from DOMParser, but does run a copy. @param {Element} script */
function runnable(script) {
  const attributes = [...script.attributes].map(({ name, value }) => [name, value]);
  const copy = make("script", Object.fromEntries(attributes), script.textContent ?? "");
  copy.async = script.hasAttribute("async");
  return copy;
}

makeHeadLinksAbsolute(document);
