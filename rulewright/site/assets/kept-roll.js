// A calculator's last roll, kept in the tab so that it is still there when the player comes back.

import { currentPath } from "./addresses.js";
import { roster } from "./characters.js";
import { stamp } from "./page.js";
import { TabStored } from "./storage.js";
import { switches } from "./switches.js";

/** @typedef {{id: number, answer: string}} Roll */

/** All that an answer rests on, but for its dice. @param {string} inputs */
const basis = (inputs) => JSON.stringify([inputs, roster().chosen, switches(), stamp()]);

export class KeptRoll {
  #stored;

  /** @param {string} name Of the calculator, which is on the page being read. */
  constructor(name) {
    this.#stored = new TabStored(`roll:${currentPath()}:${name}`);
  }

  /**
   * @param {Roll} roll
   * @param {string} inputs
   */
  keep(roll, inputs) {
    this.#stored.write({ roll, basis: basis(inputs) });
  }

  /** The roll, unless the inputs, the sheet or the rules have changed. @param {string} inputs */
  recall(inputs) {
    /** @type {{roll?: Roll, basis?: string}} */
    const kept = this.#stored.read({});
    if (kept.basis === basis(inputs)) return kept.roll;
    this.forget();
  }

  forget() {
    if (this.#stored.text !== null) this.#stored.text = null;
  }
}
