// <rules-action>: shows what an action would do to characters, and does it.

import { roster, watchParty } from "./characters.js";
import { all, make, on } from "./dom.js";
import { fieldsIn, writeField } from "./fields.js";
import { LiveForm } from "./live-form.js";
import { partyQueue } from "./party-queue.js";
import { TabStored } from "./storage.js";
import { storedSwitches, switches } from "./switches.js";
import { holdingStill } from "./taps.js";
import { toast } from "./toast.js";

export class Action extends LiveForm {
  /** The characters that the player has ticked or unticked, by id. @type {Record<string, boolean>} */
  #ticks = {};
  /** @type {string | undefined} */
  #chosen;

  get #kept() {
    return new TabStored(`action:${this.name}`);
  }

  /** Whether it is for "one" character, "some" or "all". */
  get who() {
    return this.getAttribute("who");
  }

  /** @param {AddEventListenerOptions} whileShown */
  start(whileShown) {
    on(this, "input", "[data-who] input", () => this.#keepTicks(), {
      ...whileShown,
      capture: true,
    });
    super.start(whileShown);
    this.#restore();
    watchParty(() => this.update(), whileShown);
    storedSwitches().watch(() => this.update(), whileShown);
    addEventListener("rw-undo-or-redo", () => this.clearRoll(), whileShown);
  }

  #restore() {
    /** @type {{typed?: Action["typed"], picks?: Action["picks"], ticks?: Record<string, boolean>}} */
    const { typed = {}, picks = {}, ticks = {} } = this.#kept.read({});
    this.picks = picks;
    this.#ticks = ticks;
    this.#chosen = roster().chosen?.id;
    for (const [name, field] of fieldsIn(this.form)) {
      if (!(name in typed)) continue;
      this.typed[name] = typed[name];
      writeField(field, typed[name]);
    }
  }

  edited() {
    this.#kept.write({ typed: this.typed, picks: this.picks, ticks: this.#ticks });
  }

  /** Once the player ticks anyone, the ticks no longer follow the chosen character. */
  #keepTicks() {
    /** @type {HTMLInputElement[]} */
    const boxes = all(this, "[data-who] input");
    this.#ticks = Object.fromEntries(boxes.map((box) => [box.value, box.checked]));
  }

  /** Follows the party, and the choice of character. */
  update() {
    const chosen = roster().chosen?.id;
    const isAnother = chosen !== this.#chosen;
    if (isAnother && this.who === "one") this.clearRoll();
    // An open action keeps its ticks. A closed one will start from whoever is now chosen.
    if (isAnother && this.who === "some" && this.hidden) {
      this.#ticks = {};
      this.edited();
    }
    this.#chosen = chosen;
    if (this.hidden) return;
    holdingStill(() => this.#showMembers());
    this.refresh();
  }

  #showMembers() {
    const holder = this.querySelector("[data-who]");
    if (!holder) return;
    const { members } = roster();
    const listed = JSON.stringify(members.map(({ id, name }) => [id, name]));
    // Replacing the chips would lose a tap that is under way, so they stay if they can.
    if (holder.getAttribute("data-who") !== listed) {
      holder.setAttribute("data-who", listed);
      const chips = members.map(({ id, name }) =>
        make("label", { class: "rw-chip" }, make("input", { type: "checkbox", value: id }), name),
      );
      holder.replaceChildren(...chips);
    }
    /** @type {HTMLInputElement[]} */
    const boxes = all(holder, "input");
    for (const box of boxes) box.checked = this.#includes(box.value);
  }

  /** @param {string} id */
  #includes(id) {
    return this.#ticks[id] ?? (this.who === "all" || id === this.#chosen);
  }

  request() {
    const ids = roster().members.map(({ id }) => id);
    const who = ids.filter((id) => this.#includes(id));
    return { ...super.request(), ask: "act", action: this.name, who, switches: switches() };
  }

  /** @param {object} request */
  ask(request) {
    return partyQueue().read(request);
  }

  /** @param {object} request */
  roll(request) {
    const change = partyQueue().change({ ...request, ask: "act" });
    this.realDice?.spendOn(change);
    return change;
  }
}

customElements.define("rules-action", Action);

// An action's result may offer to end conditions, on the page of characters or under a calculator.
on(document, "click", "[data-take-off]", async (offer) => {
  const { takeOff: condition, character: id } = offer.dataset;
  offer.setAttribute("disabled", "");
  const { error } = await partyQueue().change({ ask: "edit", edit: "take off", id, condition });
  if (error) toast(error);
});
