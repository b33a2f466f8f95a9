// Saves what is typed on a sheet at each keystroke, and keeps a refused value in sight.

import { storedParty } from "./characters.js";
import { all } from "./dom.js";
import { addProblem, readControl } from "./fields.js";
import { partyQueue } from "./party-queue.js";

export class SheetTyping {
  #sheet;
  /** The box being typed in, and an id that these keystrokes share. @type {{control: Element, id: number} | undefined} */
  #typingIn;
  /** The text that each box was refused, and why, by the box's name. @type {Map<string, {text: string, error: string}>} */
  #refused = new Map();
  /** The name of the box that was typed in last. */
  #latest = "";
  /** Whose sheet all this is about, and the party as the last keystroke left it. */
  #character = "";
  #party = "";

  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
  }

  /** Whether the box that was typed in last shows a value that has not been saved. */
  get isLatestRefused() {
    return this.#refused.has(this.#latest);
  }

  /**
   * @param {string | undefined} character
   * @param {HTMLInputElement} control
   */
  async save(character, control) {
    if (this.#typingIn?.control !== control) this.#typingIn = { control, id: Math.random() };
    const { name: path, value: text } = control;
    const refused = this.#refused;
    this.#character = character ?? "";
    this.#latest = path;
    refused.delete(path);
    const { error } = await partyQueue().change({
      ask: "edit",
      edit: "set",
      id: character,
      path,
      value: readControl(control),
      typing: this.#typingIn.id,
    });
    this.#party = storedParty().text ?? "";
    if (error) refused.set(path, { text, error });
    else refused.delete(path);
  }

  /** The next keystroke starts a new step for Undo. */
  finish() {
    this.#typingIn = undefined;
  }

  /** From the next drawing on, every box shows what is stored. */
  forget() {
    this.finish();
    this.#refused = new Map();
  }

  /**
   * Draws the sheet again, without disturbing what the player is typing or must correct.
   *
   * @param {string | undefined} character Whose sheet it will be.
   * @param {(isTyping: boolean) => void} draw
   */
  redraw(character, draw) {
    // Something else has changed the sheet, so the text in its boxes may be out of date.
    if (character !== this.#character || storedParty().text !== this.#party) this.forget();
    draw(this.#typingIn?.control === document.activeElement);
    /** @type {HTMLInputElement[]} */
    const controls = all(this.#sheet, "[data-sheet] [name]");
    for (const control of controls) {
      const refusal = this.#refused.get(control.name);
      if (!refusal) continue;
      if (control.value !== refusal.text) control.value = refusal.text;
      addProblem(control.closest(".rw-field") ?? this.#sheet, refusal.error);
    }
  }
}
