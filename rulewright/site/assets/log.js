// <rules-log>: a game's recent rolls, with their working.

import { addressOf } from "./addresses.js";
import { make, Widget } from "./dom.js";
import { page, phrase } from "./page.js";
import { Stored } from "./storage.js";

const LENGTH = 50;

/** @typedef {{id?: number, title: string, outcome: string, dice?: string[], working: string[], time?: number}} Entry */

export const storedLog = () => new Stored("log");
const entries = (log = storedLog()) => log.read(/** @type {Entry[]} */ ([]));

/** Adds rolls to the log. Each takes the place of any with the same id. @param {Entry[]} rolls */
export function record(rolls, log = storedLog()) {
  const timed = rolls.map((roll) => ({ ...roll, time: Date.now() })).reverse();
  const others = entries(log).filter((old) => !rolls.some(({ id }) => id && id === old?.id));
  log.write([...timed, ...others].slice(0, LENGTH));
}

/** A link to the log: the one on this page, or else the GM screen's. Only a game has one. */
export function logLink() {
  const { game, volume } = page();
  if (!game) return "";
  const here = document.querySelector("rules-log");
  const href = here ? "#log" : addressOf(`${volume}screen/#log`).href;
  return make("a", { class: "rw-to-log", href }, phrase("Recent rolls"));
}

/** @param {Entry} entry */
function item({ title, outcome, dice = [], working, time = 0 }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return make(
    "li",
    {},
    make("small", {}, `${when} · ${title}`),
    make("b", {}, outcome),
    ...[...dice, ...working].map((line) => make("span", {}, line)),
  );
}

customElements.define(
  "rules-log",
  class extends Widget {
    /** @param {AddEventListenerOptions} whileShown */
    start(whileShown) {
      const show = () => {
        const items = entries()
          .filter((entry) => Array.isArray(entry?.working))
          .map(item);
        const empty = make("p", { class: "rw-hint" }, phrase("Nothing has been rolled yet."));
        this.replaceChildren(items.length ? make("ol", { class: "rw-log" }, ...items) : empty);
      };
      storedLog().watch(show, whileShown);
      show();
    }
  },
);
