// A collection's list: filters and sorts its rows, and keeps the choice in the link.

import { Widget } from "./dom.js";
import { filterUnlessLinked, wordFilter, writeFilter } from "./filters.js";
import { onQuery, readQuery } from "./navigation.js";
import { phrase } from "./page.js";

const WORD = "name-has";
const SORT = "sort-by";

/** @typedef {{element: HTMLTableRowElement, title: string, aliases: string[], passes: URLSearchParams}} Row */

class Collection extends Widget {
  /** A field's name, after a minus sign if the order is reversed. */
  #sort = "";
  /** The order that the rows are in now, in the same form. */
  #sorted = "";
  /** @type {Row[]} */
  #rows = [];
  /** @type {(query: string) => Set<Row>} */
  #named = () => new Set();

  get #controls() {
    return [...this.querySelectorAll("input"), ...this.querySelectorAll("select")];
  }

  get #headings() {
    return [...this.querySelectorAll("th")].filter((cell) => cell.dataset.field);
  }

  /** @param {AddEventListenerOptions} whileShown */
  start(whileShown) {
    this.#rows = [...(this.querySelector("tbody")?.rows ?? [])].map((element) => ({
      element,
      title: element.cells[0]?.textContent ?? "",
      aliases: JSON.parse(element.dataset.aliases ?? "[]"),
      passes: new URLSearchParams(element.dataset.passes),
    }));
    this.#named = wordFilter(this.#rows, () => this.#filter());
    for (const heading of this.#headings) this.#makeSortable(heading);
    this.addEventListener("input", () => this.#change(), whileShown);
    onQuery(() => this.#readLink(), whileShown);
    this.#readLink();
  }

  /** @param {HTMLTableCellElement} heading */
  #makeSortable(heading) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = heading.textContent;
    button.onclick = () => {
      const ascending = heading.ariaSort === "ascending";
      this.#sort = `${ascending ? "-" : ""}${heading.dataset.field}`;
      this.#order();
      this.#change();
    };
    heading.replaceChildren(button);
  }

  #readLink() {
    const query = readQuery();
    this.#sort = query.get(SORT) ?? "";
    for (const control of this.#controls) {
      const wanted = query.get(control.name) ?? "";
      if (control instanceof HTMLSelectElement) {
        const typed = wanted.toLowerCase();
        const option = [...control.options].find((each) => each.value.toLowerCase() === typed);
        control.value = option?.value ?? "";
      } else {
        control.value = wanted;
      }
    }
    filterUnlessLinked(this, this.#controls, () => this.#filter());
    this.#order();
  }

  #change() {
    this.#filter();
    writeFilter(this, [...this.#controls, { name: SORT, value: this.#sort }]);
  }

  #filter() {
    const chosen = this.#controls.filter((control) => control.value);
    const named = this.#named(chosen.find((control) => control.name === WORD)?.value ?? "");
    for (const row of this.#rows) {
      row.element.hidden = !chosen.every((control) =>
        control.name === WORD
          ? named.has(row)
          : row.passes.getAll(control.name).includes(control.value.toLowerCase()),
      );
    }
    const shown = this.#rows.filter((row) => !row.element.hidden).length;
    this.querySelector("[role=status]")?.replaceChildren(
      phrase("Showing {shown} of {all}", { shown, all: this.#rows.length }),
    );
  }

  #order() {
    const headings = this.#headings;
    const field = this.#sort.replace(/^-/, "");
    const column = Math.max(
      0,
      headings.findIndex((heading) => heading.dataset.field === field),
    );
    const sign = this.#sort.startsWith("-") ? -1 : 1;
    const direction = sign > 0 ? "ascending" : "descending";
    for (const [index, heading] of headings.entries()) {
      heading.ariaSort = index === column ? direction : null;
    }
    if (this.#sort === this.#sorted) return;
    this.#sorted = this.#sort;
    // The rows arrive in order of name, and every other cell carries its rank.
    const ranked = this.#rows.map(({ element }, place) => ({
      element,
      rank: Number(element.cells[column]?.dataset.rank ?? place),
    }));
    ranked.sort((one, other) => sign * (one.rank - other.rank));
    this.querySelector("tbody")?.append(...ranked.map((row) => row.element));
  }
}

customElements.define("rules-collection", Collection);
