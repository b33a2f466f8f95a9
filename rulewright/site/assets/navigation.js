// Moves between pages without loading a new document, so that Python keeps running.
//
// As with any link, the page being read and its address stay until the next page has arrived.
// A page that can't be swapped in, for whatever reason, is left to the browser to load.

import { pathOf } from "./addresses.js";
import { make, on } from "./dom.js";
import { closeOverlays } from "./overlays.js";
import { fetchPage, swapIn } from "./page-swap.js";
import { notePosition, scrollForEntry, showLinked } from "./scroll.js";

/** Sends "page" when another page is shown, and "query" when a move stays on this one. */
const moves = new EventTarget();
/** Where the page on the screen came from. After Back, the address bar is ahead of it. */
let shownAddress = new URL(location.href);
/** The fetch of the page that is on its way. */
let loading = new AbortController();

const announcer = make("div", { class: "rw-announcer", "aria-live": "assertive" });
document.body.append(announcer);

/** Calls `listener` for this page, and for each one that is moved to. @param {() => unknown} listener */
export function onEveryPage(listener) {
  queueMicrotask(listener);
  moves.addEventListener("page", listener);
}

/**
 * @param {() => unknown} listener Called when a link or Back may have changed this page's query.
 * @param {AddEventListenerOptions} options
 */
export function onQuery(listener, options) {
  moves.addEventListener("query", listener, options);
}

export function readQuery() {
  return new URLSearchParams(location.search);
}

/** Keeps `query` in the address, where a shared link and Back both find it. @param {URLSearchParams} query */
export function writeQuery(query) {
  if (!isShown(location)) return;
  const url = new URL(location.href);
  url.search = query.toString();
  history.replaceState(history.state, "", url);
}

/** Whether an address is that of the page on the screen. @param {URL | Location} url */
function isShown(url) {
  return (pathOf(url) ?? url.pathname) === (pathOf(shownAddress) ?? shownAddress.pathname);
}

/** Follows a link within the site, in place of any that is still loading. @param {URL} url */
export async function go(url) {
  const signal = startMove();
  if (isShown(url) && isShown(location)) return goWithinPage(url);
  const next = await load(url, signal);
  if (signal.aborted) return;
  if (!next) return leaveTo(url);
  notePosition();
  history.pushState(null, "", next.address);
  show(next.document);
  showLinked();
}

/** @param {URL} url */
function goWithinPage(url) {
  const address = new URL(location.href);
  address.hash = url.hash;
  // A link to a heading keeps the filters and inputs that the reader has set.
  if (url.search || !url.hash) address.search = url.search;
  notePosition();
  if (address.href !== location.href) history.pushState(null, "", address);
  moves.dispatchEvent(new Event("query"));
  showLinked();
  tellMaterial({ isNewPage: false });
}

/** Has the browser load a page, even if the address bar shows it already. @param {URL} url */
function leaveTo(url) {
  const isOnlyAnchor = url.pathname === location.pathname && url.search === location.search;
  if (isOnlyAnchor) location.reload();
  else location.assign(url);
}

/** Shows the page that Back or Forward has put in the address bar. */
async function followHistory() {
  const signal = startMove();
  notePosition();
  if (isShown(location)) {
    moves.dispatchEvent(new Event("query"));
    return scrollForEntry();
  }
  // Until it goes, the old page's relative links must still start from its own address.
  document.head.prepend(make("base", { href: shownAddress.href, "data-until-moved": "" }));
  const next = await load(new URL(location.href), signal);
  if (signal.aborted) return;
  if (!next) return location.reload();
  show(next.document);
  scrollForEntry();
}

/** Gives up any move that is under way. @returns {AbortSignal} Aborted by the move after this. */
function startMove() {
  closeOverlays();
  loading.abort();
  loading = new AbortController();
  document.documentElement.removeAttribute("data-loading");
  if (isShown(location)) releaseBase();
  return loading.signal;
}

function releaseBase() {
  for (const base of document.querySelectorAll("base[data-until-moved]")) base.remove();
}

/** Fetches a page, with a bar in the header for as long as that takes. @type {typeof fetchPage} */
async function load(url, signal) {
  document.documentElement.setAttribute("data-loading", "");
  const next = await fetchPage(url, signal).catch(() => undefined);
  if (!signal.aborted) document.documentElement.removeAttribute("data-loading");
  return next;
}

/** @param {Document} next The page that the address bar now names. */
function show(next) {
  closeOverlays();
  releaseBase();
  shownAddress = new URL(location.href);
  swapIn(next);
  moves.dispatchEvent(new Event("page"));
  tellMaterial({ isNewPage: true });
  document.getElementById("rw-content")?.focus({ preventScroll: true });
  announcer.textContent = document.title;
}

/** Where a project loads Material's script, that and the author's own scripts follow these. */
function tellMaterial(/** @type {{isNewPage: boolean}} */ { isNewPage }) {
  if (isNewPage) window.document$?.next(document);
  window.location$?.next(new URL(location.href));
}

/** Whether a click asks for the link itself, not for a new tab or a download. @param {MouseEvent} event */
export function isPlainClick(event) {
  return !(event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
}

// This listens last, so that a definition's card or an author's script can take a click first.
on(window, "click", "a[href]:not([target], [download])", (link, event) => {
  if (event.defaultPrevented || !isPlainClick(event) || !(link instanceof HTMLAnchorElement))
    return;
  if (link.origin !== location.origin) return;
  const url = new URL(link.href);
  if (pathOf(url) === undefined && !isShown(url)) return;
  event.preventDefault();
  go(url).catch((error) => {
    console.error(error);
    leaveTo(url);
  });
});

addEventListener("popstate", followHistory);
