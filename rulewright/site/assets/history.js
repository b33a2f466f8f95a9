// What this tab can undo and redo. Each step holds only its own change, so other tabs' stay.

import { TabStored } from "./storage.js";

const MAX_STEPS = 100;
const MAX_LENGTH = 1_000_000;

/**
 * @typedef {object} Step
 * @property {string} done What to call it.
 * @property {object[]} change As Python describes it.
 * @property {number} [typing] The id of the keystrokes that made it, if any did.
 */
/** @typedef {"undo" | "redo"} Direction */

export class History {
  stored = new TabStored("history");

  /** @returns {Record<Direction, Step[]>} The latest of each comes first. */
  #read() {
    return { undo: [], redo: [], ...this.stored.read({}) };
  }

  /**
   * @param {Direction} direction
   * @returns {Step | undefined}
   */
  next(direction) {
    return this.#read()[direction][0];
  }

  /** Adds a new step, after which nothing can be redone. @param {Step} step */
  add(step) {
    let length = 0;
    const undo = [step, ...this.#read().undo].filter((each, age) => {
      length += JSON.stringify(each).length;
      return age === 0 || (age < MAX_STEPS && length < MAX_LENGTH);
    });
    this.stored.write({ undo, redo: [] });
  }

  /** Moves a step that was undone to the redo list, or the reverse. @param {Direction} direction */
  take(direction) {
    const { undo, redo } = this.#read();
    const [from, to] = direction === "undo" ? [undo, redo] : [redo, undo];
    to.unshift(...from.splice(0, 1));
    this.stored.write({ undo, redo });
  }

  /** Forgets the next step. @param {Direction} direction */
  drop(direction) {
    const steps = this.#read();
    steps[direction].shift();
    this.stored.write(steps);
  }
}
