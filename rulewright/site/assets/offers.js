// A calculator's answer may offer a change to the chosen character's sheet. This applies it.

import { one } from "./dom.js";
import { logLink } from "./log.js";
import { morph } from "./morph.js";
import { partyQueue } from "./party-queue.js";
import { holdingStill } from "./taps.js";
import { toastChange, undoButton } from "./undo.js";

/** @typedef {{character?: string, panel: Element, undo?: Element}} Applied */

/** The offers of one calculator. Once one is applied, no other is made until `forget` is called. */
export class Offers {
  #form;
  /** @type {Applied | undefined} */
  #applied;

  /** @param {import("./live-form.js").LiveForm} form */
  constructor(form) {
    this.#form = form;
  }

  /** The part of the form, `beforeRoll` or `rolled`, that shows an applied offer, if one does. */
  get appliedIn() {
    return this.#applied?.panel;
  }

  /** @param {string | undefined} character An id. */
  isAppliedTo(character) {
    return this.#applied !== undefined && this.#applied.character === character;
  }

  /** Takes away the applied offer's Undo button, and lets another offer be applied. */
  forget() {
    this.#applied?.undo?.remove();
    this.#applied = undefined;
  }

  /**
   * Makes the offered change, with the very dice that are shown, and shows what it did in the
   * offer's place. If it is refused, or the form has changed meanwhile, a toast says so instead.
   *
   * @param {HTMLElement} offer Its Apply button.
   * @param {number | undefined} rollId The roll's id in the log, where the change takes its place.
   */
  async apply(offer, rollId) {
    if (this.#applied) return;
    const form = this.#form;
    const { apply: action, character, faces: dice } = offer.dataset;
    const panel = form.rolled.contains(offer) ? form.rolled : form.beforeRoll;
    const applied = { character, panel };
    this.#applied = applied;
    offer.setAttribute("disabled", "");
    const request = { ...form.request(), ask: "apply", action, character, dice, roll_id: rollId };
    const change = partyQueue().change(structuredClone(request));
    form.realDice?.spendOn(change);
    const reply = await change;
    const isStillShown = this.#applied === applied;
    if (isStillShown && reply.error) form.clearRoll();
    if (isStillShown && !reply.error) holdingStill(() => this.#show(applied, reply));
    else toastChange(reply);
    form.refresh();
  }

  /**
   * @param {Applied} applied
   * @param {import("./python.js").Reply} reply
   */
  #show(applied, reply) {
    morph(applied.panel, reply.applied);
    if (applied.panel === this.#form.rolled) applied.panel.append(logLink());
    if (!reply.change.length) return;
    applied.undo = undoButton();
    one(applied.panel, "[data-next]").append(applied.undo);
  }
}
