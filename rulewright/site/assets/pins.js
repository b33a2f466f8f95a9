// Pinned rules, and <rules-pins>, which gathers them into a game master's screen.

import { addressOf, currentPath } from "./addresses.js";
import { all, button, make, on, Widget } from "./dom.js";
import { fragmentAt, pinnedBy } from "./fragments.js";
import { onEveryPage } from "./navigation.js";
import { phrase, root } from "./page.js";
import { Stored } from "./storage.js";
import { showSwitches } from "./switches.js";
import { toast } from "./toast.js";

const stored = () => new Stored("pins");

/**
 * What two pins of the same rule share. A calculator is one rule on however many pages it stands,
 * and earlier releases stored a path as the host spelt it, which may be in small letters.
 *
 * @param {string} path
 */
function ruleAt(path) {
  return path.match(/#calc-.*/)?.[0] ?? path.replace(/^[^#]*/, (page) => page.toLowerCase());
}

/** The pins, one for each rule. Each is a page's path and perhaps an anchor, so it suits any host. */
function pins() {
  const paths = stored()
    .read(/** @type {string[]} */ ([]))
    .map(String);
  const rules = paths.map(ruleAt);
  return paths.filter((_, place) => rules.indexOf(rules[place]) === place);
}

/** @param {ParentNode} [within] */
export function showPins(within = document) {
  const pinned = new Set(pins().map(ruleAt));
  for (const pin of all(within, "[data-pin]")) {
    pin.setAttribute("aria-pressed", String(pinned.has(ruleAt(pinnedBy(pin, currentPath())))));
  }
}

/** @param {string} path */
function toggle(path) {
  const others = pins().filter((each) => ruleAt(each) !== ruleAt(path));
  const adding = others.length === pins().length;
  stored().write(adding ? [...others, path] : others);
  if (adding && stored().isSaved) toast(phrase("Pinned to the GM screen."));
}

on(document, "click", "[data-pin]", (pin) => toggle(pinnedBy(pin, currentPath())));
on(document, "click", "[data-print]", () => print());
addEventListener("storage", ({ key }) => key === stored().key && showPins());
onEveryPage(() => showPins());

/** @param {string} path */
const hasMarks = (path) => /\p{M}/u.test(decodeURIComponent(path));

/** @param {string} path */
async function panelFor(path) {
  const url = addressOf(path);
  const panel = url.href.startsWith(root.href) ? await fragmentAt(url) : undefined;
  // Release 0.1 left combining marks out of addresses. Such a pin takes its rule's present one.
  const present = panel && all(panel, "[data-pin]")[0]?.dataset.pin;
  if (present && hasMarks(present) && ruleAt(present) !== ruleAt(path)) {
    stored().write(pins().map((each) => (each === path ? present : each)));
  }
  const missing = phrase("This pin can’t be shown just now: {address}", { address: path });
  const unpin = button(phrase("Unpin"), () => toggle(path));
  return panel ?? make("div", { class: "rw-notice" }, make("p", {}, missing), unpin);
}

customElements.define(
  "rules-pins",
  class extends Widget {
    /** @type {Map<string, Promise<HTMLElement>>} */
    #panels = new Map();

    /** @param {AddEventListenerOptions} whileShown */
    start(whileShown) {
      stored().watch(() => this.#show(), whileShown);
      this.#show();
    }

    /** Panels that stay pinned stay as they are, with whatever has been typed into them. */
    async #show() {
      this.#panels = new Map(
        pins().map((each) => [each, this.#panels.get(each) ?? panelFor(each)]),
      );
      const wanted = this.#panels;
      const panels = await Promise.all(wanted.values());
      if (wanted !== this.#panels) return;
      for (const child of all(this, ":scope > *")) if (!panels.includes(child)) child.remove();
      this.append(...panels.filter((panel) => !panel.isConnected));
      if (!panels.length)
        this.append(make("p", { class: "rw-hint" }, phrase("Nothing is pinned yet.")));
      this.setAttribute("data-live", "");
      showPins(this);
      showSwitches();
    }
  },
);
