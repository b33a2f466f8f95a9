// What calculators, actions and the dice lab share: a form whose answer comes from Python.

import { all, coalesced, on, one, Widget } from "./dom.js";
import { fieldsIn, findField, readField, showIdle, showProblem } from "./fields.js";
import { logLink, record } from "./log.js";
import { morph } from "./morph.js";
import { ask, python, start } from "./python.js";
import { RealDice } from "./real-dice.js";
import { holdingStill, revealAnswer } from "./taps.js";

/** @typedef {import("./python.js").Reply} Reply */
/** @typedef {import("./fields.js").Typed} Typed */

export class LiveForm extends Widget {
  /** What the player has set. Python fills in the rest. @type {Record<string, Typed>} */
  typed = {};
  /** What the player has picked from a sheet. @type {Record<string, string>} */
  picks = {};
  /** @type {RealDice | undefined} */
  realDice;
  /** Counts the player's changes, so that a reply to an earlier form can be told apart. */
  #version = 0;

  /** @returns {HTMLFormElement} */
  get form() {
    return one(this, "form");
  }

  /** Where the odds go, or the answer itself if it takes no dice. */
  get beforeRoll() {
    return one(this, ".rw-outlook");
  }

  /** Where the answer to a roll goes. */
  get rolled() {
    return one(this, ".rw-rolled");
  }

  /** @param {AddEventListenerOptions} whileShown */
  start(whileShown) {
    const { form } = this;
    const fold = form.querySelector("details.rw-real-dice");
    if (fold instanceof HTMLDetailsElement) {
      this.realDice = new RealDice(fold, `${this.localName}:${this.name}`, whileShown);
    }
    form.addEventListener("input", (event) => this.#typedIn(event), whileShown);
    form.addEventListener("submit", () => this.#roll(this.realDice?.take()), whileShown);
    on(form, "click", "[data-real]", () => this.#roll(this.realDice?.text), whileShown);
  }

  get name() {
    return this.getAttribute("name") ?? "";
  }

  /** What to ask Python about the form as it stands. @returns {Record<string, unknown>} */
  request() {
    return { inputs: this.typed, picks: this.picks };
  }

  /** Asks about the form, and changes nothing. @param {object} request */
  ask(request) {
    return ask(request);
  }

  /** Asks for a roll, and logs it. @param {{dice?: string, [detail: string]: unknown}} request */
  async roll(request) {
    const reply = await this.ask(request);
    if (reply.log && this.isConnected) record(reply.log);
    if (!reply.error && request.dice?.trim() === this.realDice?.text.trim()) {
      this.realDice?.markUsed();
    }
    return reply;
  }

  /** Fills `beforeRoll`, and whatever is particular to this kind of form. @param {Reply} reply */
  show(reply) {
    morph(this.beforeRoll, reply.before_roll);
  }

  /**
   * Takes note of what the player has just set in a field.
   *
   * @param {string} name
   * @param {Typed} value
   */
  setTyped(name, value) {
    this.typed[name] = value;
  }

  /** Called when the player changes anything. */
  edited() {}

  clearRoll() {
    if (this.rolled.hasChildNodes()) holdingStill(() => this.rolled.replaceChildren());
  }

  /** Brings what is shown before a roll up to date. */
  refresh = coalesced(async () => {
    if (!this.isConnected) return;
    const version = this.#version;
    const reply = await this.ask(this.request());
    if (version === this.#version) holdingStill(() => this.#showBeforeRoll(reply));
  });

  /** @param {Reply} reply */
  #showBeforeRoll(reply) {
    // A refusal of the player's dice stands until they roll again or change something.
    if (reply.error || !this.querySelector("[data-dice] .rw-error")) this.showProblem(reply);
    this.toggleAttribute("data-refused", Boolean(reply.error));
    this.removeAttribute("data-waiting");
    this.setAttribute("data-live", "");
    if (reply.error) return;
    for (const [name, options] of Object.entries(reply.picks ?? {})) {
      const menu = this.querySelector(`[data-pick="${name}"]`);
      if (menu) morph(menu, options);
    }
    showIdle(this.form, reply.idle ?? []);
    for (const [name, suggestion] of Object.entries(reply.suggested ?? {})) {
      findField(this.form, name)?.querySelector("input")?.setAttribute("placeholder", suggestion);
    }
    this.querySelector(".rw-folded")?.replaceChildren(reply.folded);
    this.show(reply);
    for (const fold of all(this, ".rw-more")) countInUse(fold);
  }

  /** Shows a reply's refusal, or clears the last one. @param {Reply} reply */
  showProblem({ error, field }) {
    showProblem(this, error, field && findField(this.form, field));
  }

  /** Shows the answer to a roll, or why there is none. @param {Reply} reply */
  showRoll(reply) {
    holdingStill(() => {
      this.showProblem(reply);
      this.rolled.innerHTML = reply.answer ?? "";
      if (reply.answer && reply.log?.length) this.rolled.append(logLink());
    });
    if (reply.answer) revealAnswer(this.rolled, this);
  }

  /** @param {Event} event */
  #typedIn({ target }) {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.name === "dice") return;
    const fields = fieldsIn(this.form);
    this.typed = Object.fromEntries(Object.entries(this.typed).filter(([n]) => fields.has(n)));
    const picked = control.dataset.pick;
    if (picked) {
      this.picks[picked] = control.value;
      delete this.typed[picked];
    } else {
      for (const [name, field] of fields) {
        if (field.contains(control)) this.setTyped(name, readField(field));
      }
    }
    this.changed();
  }

  /** Follows a change to `typed` or `picks`. */
  changed() {
    this.#version++;
    this.querySelector("[data-dice] .rw-error")?.remove();
    this.clearRoll();
    this.edited();
    this.toggleAttribute("data-waiting", python.phase !== "ready");
    this.refresh();
  }

  /** @param {string} [dice] The faces that the player rolled, if they did. */
  async #roll(dice) {
    start();
    this.toggleAttribute("data-waiting", python.phase !== "ready");
    const version = this.#version;
    // The request is a copy, as the player may go on typing while it waits for its turn.
    const reply = await this.roll(structuredClone({ ...this.request(), roll: true, dice }));
    // An answer to inputs that have since changed is left to the log, unless it changed a sheet.
    if (version === this.#version || reply.change) this.showRoll(reply);
  }
}

/** Shows on a fold how many of the options hidden in it are in use. @param {HTMLElement} fold */
function countInUse(fold) {
  /** @type {HTMLInputElement[]} */
  const boxes = all(fold, ".rw-field:not([hidden]) input");
  const inUse = boxes.filter(
    (box) =>
      box.checked !== box.defaultChecked ||
      (box.value !== box.defaultValue && box.type !== "checkbox"),
  );
  one(fold, ".rw-in-use").textContent = inUse.length ? String(inUse.length) : "";
}
