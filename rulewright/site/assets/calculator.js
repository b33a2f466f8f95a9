// <rules-calculator>: its odds follow its inputs, and the chosen character fills it in.

import { roster, watchParty } from "./characters.js";
import { on, one } from "./dom.js";
import { fieldsIn, isSame, readField, toText, writeField } from "./fields.js";
import { KeptRoll } from "./kept-roll.js";
import { LinkedForm } from "./linked-form.js";
import { logLink } from "./log.js";
import { morph } from "./morph.js";
import { Offers } from "./offers.js";
import { partyQueue } from "./party-queue.js";
import { storedSwitches, switches } from "./switches.js";
import { holdingStill } from "./taps.js";

/** @typedef {import("./fields.js").Typed} Typed */
/** @typedef {import("./python.js").Reply} Reply */

/** Among ticked conditions, this stands for the sheet's own. filling.py reads it. */
const FROM_SHEET = "(sheet)";

customElements.define(
  "rules-calculator",
  class extends LinkedForm {
    /** What the sheet, or else the default, has for each input that a sheet can fill. @type {Record<string, Typed>} */
    #untyped = {};
    /** The chosen character, as they were when the party last changed. */
    #character = "";
    /** @type {KeptRoll | undefined} */
    #keptRoll;
    /** The id, in the log, of the roll that is shown. @type {number | undefined} */
    #rollId;
    #offers = new Offers(this);

    /** @param {AddEventListenerOptions} whileShown */
    start(whileShown) {
      super.start(whileShown);
      const answerAgain = () => {
        this.clearRoll();
        this.refresh();
      };
      this.#character = JSON.stringify(roster().chosen);
      this.#recallRoll();
      watchParty(() => this.#followCharacter(), whileShown);
      storedSwitches().watch(answerAgain, whileShown);
      addEventListener("rw-undo-or-redo", answerAgain, whileShown);
      on(this, "change", "[data-across]", this.refresh, whileShown);
      this.querySelector(".rw-across")?.addEventListener("toggle", this.refresh, whileShown);
      on(this, "click", "[data-apply]", (offer) => this.#apply(offer), whileShown);
      on(this, "click", "[data-again]", answerAgain, whileShown);
    }

    #recallRoll() {
      this.#keptRoll = new KeptRoll(this.name);
      const roll = this.#keptRoll.recall(this.query);
      if (!roll) return;
      this.#rollId = roll.id;
      this.rolled.innerHTML = roll.answer;
      this.rolled.append(logLink());
    }

    /** A roll for a sheet that has since changed is out of date, unless it was applied to it. */
    #followCharacter() {
      const { chosen } = roster();
      if (JSON.stringify(chosen) === this.#character) return;
      this.#character = JSON.stringify(chosen);
      if (!this.#offers.isAppliedTo(chosen?.id)) this.clearRoll();
      this.refresh();
    }

    request() {
      /** @type {HTMLSelectElement | null} */
      const across = this.querySelector(".rw-across[open] select");
      return {
        ...super.request(),
        ask: "calculate",
        calculator: this.name,
        switches: switches(),
        across: across?.value,
      };
    }

    /** @param {object} request */
    ask(request) {
      return partyQueue().read(request);
    }

    /** @param {object} request */
    roll(request) {
      return super.roll({ ...request, roll_id: Math.random() });
    }

    /** Whether a sheet fills this input, but Python has yet to say with what. @param {string} name */
    #awaitsSheet(name) {
      const isBound = fieldsIn(this.form).get(name)?.hasAttribute("data-bound");
      return isBound && !(name in this.#untyped) && Boolean(roster().chosen);
    }

    /**
     * Conditions that are ticked before the sheet's own have been shown are added to those. The
     * player can't have meant to untick what they never saw.
     *
     * @param {string} name
     * @param {Typed} value
     */
    setTyped(name, value) {
      const isConditions = fieldsIn(this.form).get(name)?.dataset.type === "conditions";
      const isOnTop = toText(this.typed[name] ?? FROM_SHEET).startsWith(FROM_SHEET);
      if (!(isConditions && isOnTop && this.#awaitsSheet(name))) return super.setTyped(name, value);
      const ticked = /** @type {string[]} */ (value);
      if (ticked.length) this.typed[name] = [FROM_SHEET, ...ticked];
      else delete this.typed[name];
    }

    /**
     * @param {string} name
     * @param {Typed} value
     */
    isAsUntyped(name, value) {
      if (name in this.#untyped) return isSame(value, this.#untyped[name]);
      return !this.#awaitsSheet(name) && super.isAsUntyped(name, value);
    }

    /** @param {Reply} reply */
    show(reply) {
      // An applied offer stays in sight, and no new one is made. Only odds can be shown beside it.
      const { appliedIn } = this.#offers;
      if (!appliedIn || (reply.needs_dice && appliedIn === this.rolled)) {
        super.show(reply);
        this.querySelector(".rw-controls")?.toggleAttribute("hidden", !reply.needs_dice);
      }
      this.#showInputs(reply);
      if (reply.across) morph(one(this, ".rw-across-chart"), reply.across);
    }

    /** @param {Reply} reply */
    #showInputs({ values, untyped, typed_over: typedOver }) {
      this.#untyped = untyped;
      for (const [name, field] of fieldsIn(this.form)) {
        field.toggleAttribute("data-typed-over", typedOver.includes(name));
        const shown = readField(field);
        if (name in this.typed) {
          // A link may spell a value in a way that Python understands and the control does not.
          if (!isSame(shown, this.typed[name])) writeField(field, values[name]);
        } else if (name in untyped && !isSame(shown, untyped[name])) {
          writeField(field, untyped[name]);
        }
      }
    }

    /** @param {Reply} reply */
    showRoll(reply) {
      // With no new roll to show, what was applied stays, and so does its Undo.
      const { appliedIn } = this.#offers;
      if (appliedIn && reply.error) return holdingStill(() => this.showProblem(reply));
      if (appliedIn) this.refresh();
      this.#forgetAnswer();
      super.showRoll(reply);
      if (!reply.answer || !this.isConnected) return;
      const [{ id }] = reply.log;
      this.#rollId = id;
      this.#keptRoll?.keep({ id, answer: reply.answer }, this.query);
    }

    clearRoll() {
      this.#forgetAnswer();
      super.clearRoll();
    }

    #forgetAnswer() {
      this.#offers.forget();
      this.#rollId = undefined;
      this.#keptRoll?.forget();
    }

    /** @param {HTMLElement} offer */
    #apply(offer) {
      // A roll that came back after a reload would offer the same change again.
      this.#keptRoll?.forget();
      this.#offers.apply(offer, this.#rollId);
    }
  },
);
