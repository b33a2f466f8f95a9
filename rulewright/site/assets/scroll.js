// Scrolls a page to what its address names or, after Back or a reload, to where it was left.
//
// The browser can't do this, as it would scroll before the page that we fetch has arrived. So each
// entry of the tab's history has an id in its state, and the tab keeps a position for each id.

import { linkedElement } from "./addresses.js";
import { all } from "./dom.js";
import { TabStored } from "./storage.js";

const POSITIONS_KEPT = 100;

const stored = new TabStored("scroll", "");
/** The id of the entry that is on the screen. After Back, `history.state` is ahead of it. */
let shownEntry = entryId();
/** Ends the wait for a page to grow. */
let waiting = new AbortController();

/** @returns {number} The id of the current entry, which is given one if it is new. */
function entryId() {
  if (!history.state?.entry) history.replaceState({ ...history.state, entry: Math.random() }, "");
  return history.state.entry;
}

function positions() {
  return new Map(stored.read(/** @type {[number, number][]} */ ([])).filter(Array.isArray));
}

/** Call this as the reader leaves an entry. */
export function notePosition() {
  waiting.abort();
  const others = [...positions()].filter(([entry]) => entry !== shownEntry);
  stored.write([...others, [shownEntry, scrollY]].slice(-POSITIONS_KEPT));
}

/** Goes to where the reader left the current entry or, if it is new, to what its address names. */
export function scrollForEntry() {
  shownEntry = entryId();
  const top = positions().get(shownEntry);
  if (top === undefined) return showLinked();
  uncover(linkedElement());
  retryAsPageGrows(() => {
    scrollTo({ top, behavior: "instant" });
    return Math.abs(scrollY - top) <= 1;
  });
}

/** Goes to what the address names, or else to the top, and moves the focus there. */
export function showLinked() {
  shownEntry = entryId();
  const target = linkedElement();
  scrollTo({ top: 0, behavior: "instant" });
  if (!target) return document.getElementById("rw-content")?.focus({ preventScroll: true });
  uncover(target);
  retryAsPageGrows(() => {
    target.scrollIntoView();
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    return target.getClientRects().length > 0;
  });
}

/** Opens the folds and tabs that hide an element. @param {HTMLElement | null} target */
function uncover(target) {
  for (const fold of all(document, "details")) {
    if (fold !== target && fold.contains(target)) fold.setAttribute("open", "");
  }
  for (const tabs of all(document, ".tabbed-set")) {
    /** @type {HTMLInputElement[]} */
    const switches = all(tabs, ":scope > input");
    all(tabs, ":scope > .tabbed-content > *").forEach((panel, place) => {
      if (panel.contains(target) || switches[place] === target) switches[place].checked = true;
    });
  }
}

/**
 * Pins, sheets and pictures arrive after their page, which until then may be too short. So this
 * scrolls again as the page grows, but not once the reader has scrolled, tapped or typed.
 *
 * @param {() => boolean} scroll Says whether it got there.
 */
function retryAsPageGrows(scroll) {
  waiting.abort();
  if (scroll()) return;
  waiting = new AbortController();
  const stop = waiting.abort.bind(waiting);
  const observer = new ResizeObserver(() => scroll() && stop());
  observer.observe(document.getElementById("rw-content") ?? document.body);
  waiting.signal.onabort = () => observer.disconnect();
  for (const type of ["wheel", "pointerdown", "keydown", "input"]) {
    addEventListener(type, stop, { capture: true, passive: true, signal: waiting.signal });
  }
}

history.scrollRestoration = "manual";
addEventListener("pagehide", notePosition);
// A phone may drop a page that is out of sight, with no further event.
document.addEventListener("visibilitychange", () => document.hidden && notePosition());

// By now every script has run, so filters have hidden what they will.
document.addEventListener("DOMContentLoaded", () => {
  const hasReaderBegun = scrollY > 0 || document.activeElement?.matches("input, select");
  if (!hasReaderBegun && (positions().has(shownEntry) || linkedElement())) scrollForEntry();
});
