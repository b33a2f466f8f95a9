// Fetches one rule from the page that defines it, to show it somewhere else.

import { anchorOf, currentPath, elementCalled } from "./addresses.js";
import { all, make } from "./dom.js";
import { reloadIfOutdated, stampIn } from "./one-build.js";
import { stamp } from "./page.js";

const MAX_PAGES = 12;

/** @type {Map<string, Promise<Document>>} */
const pages = new Map();

/**
 * Another page of the game being read, from the same build as this one.
 *
 * @param {URL} url
 * @returns {Promise<Document>} Rejects if there is none to be had.
 */
export function pageAt(url) {
  const address = url.origin + url.pathname;
  const key = `${stamp()} ${address}`;
  const page = pages.get(key) ?? download(address, stamp());
  pages.delete(key);
  pages.set(key, page);
  if (pages.size > MAX_PAGES) pages.delete([...pages.keys()][0]);
  page.catch(() => pages.delete(key));
  return page;
}

/**
 * @param {string} address
 * @param {string} wanted The stamp that the page must bear.
 */
async function download(address, wanted) {
  // The browser's own cache is asked first, and may hold an earlier build's page.
  for (const cache of /** @type {RequestCache[]} */ (["default", "no-cache"])) {
    const html = await (await fetch(address, { cache })).text();
    if (stampIn(html) === wanted) return new DOMParser().parseFromString(html, "text/html");
    const moved = html.match(/<meta id="rw-moved" [^>]*url=([^"]+)/)?.[1];
    if (moved) return download(new URL(moved, address).href, wanted);
  }
  await reloadIfOutdated();
  throw new Error(`This build has no page at ${address}.`);
}

/**
 * The rule at `url`: an entry, a calculator, or a heading with all that is under it.
 *
 * @param {URL} url
 * @returns {Promise<HTMLElement | undefined>} Nothing, if it is gone or out of reach.
 */
export async function fragmentAt(url) {
  const page = await pageAt(url).catch(() => undefined);
  if (!page) return;
  const id = anchorOf(url);
  const found = id ? elementCalled(id, page) : page.querySelector("[data-card]");
  if (!found) return;
  const fragment = make("div", {}, ...partsOf(found).map((part) => part.cloneNode(true)));
  for (const pin of all(fragment, "[data-pin]")) pin.dataset.pin = pinnedBy(pin, currentPath(page));
  for (const element of all(fragment, "[href], [src]")) {
    const attribute = element.hasAttribute("href") ? "href" : "src";
    element.setAttribute(attribute, new URL(element.getAttribute(attribute) ?? "", url).href);
  }
  for (const calculator of all(fragment, "rules-calculator")) calculator.dataset.home = url.href;
  for (const element of all(fragment, "[id]:not(rules-calculator)")) element.removeAttribute("id");
  return fragment;
}

/** @param {Element} found */
function partsOf(found) {
  if (found.tagName !== "H2") return [found];
  const parts = [found.closest(".rw-heading") ?? found];
  let next = parts[0].nextElementSibling;
  for (; next && !next.matches("h1, h2, .rw-heading"); next = next.nextElementSibling)
    parts.push(next);
  // A calculator has a pin of its own.
  return parts.filter((part) => !part.matches("rules-calculator"));
}

/**
 * The path and anchor of the rule that a pin button belongs to.
 *
 * @param {HTMLElement} pin
 * @param {string} pagePath The page that it is on. A fragment's pins know their own.
 */
export function pinnedBy(pin, pagePath) {
  const rule = pin.closest("[data-entry]") ?? pin.parentElement?.querySelector("h2");
  const anchor = rule?.id ? `#${encodeURIComponent(rule.id)}` : "";
  return pin.dataset.pin || pagePath + anchor;
}
