// The box in which a player types the dice that they rolled at the table.

import { one } from "./dom.js";
import { TabStored } from "./storage.js";

export class RealDice {
  #box;
  #stored;
  /** Whether these faces have had their answer, so that the Roll button rolls afresh. */
  #isUsed = false;

  /**
   * @param {HTMLDetailsElement} fold
   * @param {string} name Of the form that it belongs to.
   * @param {AddEventListenerOptions} whileShown
   */
  constructor(fold, name, whileShown) {
    this.#box = /** @type {HTMLInputElement} */ (one(fold, "input"));
    this.#stored = new TabStored(`dice:${name}`);
    this.#box.value ||= this.#stored.text ?? "";
    fold.open ||= this.#box.value !== "";
    const typed = () => {
      this.#stored.text = this.#box.value;
      this.#isUsed = false;
    };
    // Enter in another box asks what these same dice make of the new input.
    const reuse = (/** @type {KeyboardEvent} */ { key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) this.#isUsed = false;
    };
    this.#box.addEventListener("input", typed, whileShown);
    this.#box.form?.addEventListener("keydown", reuse, whileShown);
    // Closing the fold empties the box, or hidden faces would decide the next roll.
    fold.addEventListener("toggle", () => fold.open || this.clear(), whileShown);
    const focus = () => setTimeout(() => this.#box.select()); // Once the fold has opened.
    one(fold, "summary").addEventListener("click", focus, whileShown);
  }

  get text() {
    return this.#box.value;
  }

  /** The faces for a roll that is asked for now, or nothing if the site should roll. */
  take() {
    if (this.#isUsed) this.clear();
    return this.text.trim() || undefined;
  }

  /** Notes that the faces have been answered. They stay in sight, so that the player can change an input and try the same dice. */
  markUsed() {
    this.#isUsed = true;
    this.#stored.text = null;
  }

  /**
   * Empties the box as a change to a sheet is asked for, so that its faces can't count twice even
   * if the page is reloaded first. They come back if the change is refused.
   *
   * @param {Promise<import("./python.js").Reply>} change
   */
  async spendOn(change) {
    const faces = this.text;
    this.clear();
    const { error } = await change;
    if (!error || this.text) return;
    this.#box.value = faces;
    this.#stored.text = faces;
  }

  clear() {
    this.#box.value = "";
    this.#isUsed = false;
    this.#stored.text = null;
  }
}
