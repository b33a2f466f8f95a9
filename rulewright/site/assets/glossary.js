// <rules-glossary>: narrows the entries to a word, or to an effect.

import { all, one, Widget } from "./dom.js";
import { filterUnlessLinked, wordFilter, writeFilter } from "./filters.js";
import { onQuery, readQuery } from "./navigation.js";
import { phrase } from "./page.js";

/** @typedef {ReturnType<typeof entryOf>} Entry */

/** An entry's card, as the filter reads it. @param {HTMLElement} card */
function entryOf(card) {
  const parts = all(card, ":scope > :not(.rw-uses, .rw-see)").map((part) => part.textContent);
  return {
    card,
    title: one(card, "[data-is=title]").textContent ?? "",
    /** @type {string[]} */
    aliases: JSON.parse(card.dataset.aliases ?? "[]"),
    text: parts.join(" "),
  };
}

customElements.define(
  "rules-glossary",
  class extends Widget {
    /** @param {AddEventListenerOptions} whileShown */
    start(whileShown) {
      /** @type {HTMLInputElement[]} */
      const controls = all(this, "form [name]");
      const entries = all(this, "[data-card]").map(entryOf);
      const matching = wordFilter(entries, () => filter());
      const filter = () => this.#filter(entries, matching);
      const restore = () => {
        for (const control of controls) control.value = readQuery().get(control.name) ?? "";
        filterUnlessLinked(this, controls, filter);
      };
      const keep = () => {
        filter();
        writeFilter(this, controls);
      };
      one(this, "form").addEventListener("input", keep, whileShown);
      onQuery(restore, whileShown);
      restore();
    }

    /**
     * @param {Entry[]} entries
     * @param {(word: string) => Set<Entry>} matching
     */
    #filter(entries, matching) {
      const chosen = new FormData(/** @type {HTMLFormElement} */ (one(this, "form")));
      const word = String(chosen.get("word")).trim();
      const effect = String(chosen.get("effect") ?? "");
      const found = matching(word);
      for (const entry of entries) {
        const affects = !effect || entry.card.dataset.effects?.split(" ").includes(effect);
        entry.card.hidden = !affects || !found.has(entry);
      }
      for (const section of all(this, "section")) {
        section.hidden = !section.querySelector("[data-card]:not([hidden])");
      }
      const count = all(this, "[data-card]:not([hidden])").length;
      one(this, "[role=status]").textContent =
        word || effect ? phrase("Found: {count}", { count }) : "";
    }
  },
);
