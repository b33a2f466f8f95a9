// A live form whose inputs stand in the page's address, so that a link or Back restores them.
// An address that has none for it leaves them as they last were in this tab.

import { currentPath } from "./addresses.js";
import { wasReloaded } from "./copied-tab.js";
import { on } from "./dom.js";
import { fieldsIn, fromText, readField, toText, writeField } from "./fields.js";
import { LiveForm } from "./live-form.js";
import { onQuery, readQuery, writeQuery } from "./navigation.js";
import { phrase } from "./page.js";
import { Stored, TabStored } from "./storage.js";
import { toast } from "./toast.js";

const PICK = "pick.";

/** @typedef {import("./fields.js").Typed} Typed */

/** The page that this tab was reloaded on, until the reader moves from it. */
const reloadedPage = wasReloaded ? document.getElementById("rw-page") : null;

export class LinkedForm extends LiveForm {
  /** @type {Map<string, Typed>} */
  #defaults = new Map();
  /** The inputs that the form now shows, as a query. */
  #shown = "";
  /** The path of the page that it is on. */
  #path = "";

  /** The same query, kept as it is typed. A browser is slow to store an address, and may refuse. */
  get #kept() {
    return this.#isPinned
      ? new Stored(`pinned:${this.name}`)
      : new TabStored(`inputs:${this.#path}:${this.name}`);
  }

  /** The inputs and picks that the player has set, in a form that outlasts the page. */
  get query() {
    return this.#shown;
  }

  get #prefix() {
    return `${this.name}.`;
  }

  /** A pinned form keeps its inputs for good, and not in the address of the screen. */
  get #isPinned() {
    return "home" in this.dataset;
  }

  /** @param {AddEventListenerOptions} whileShown */
  start(whileShown) {
    this.#path = currentPath();
    const early = this.#values(); // The player may have typed before this script arrived.
    HTMLFormElement.prototype.reset.call(this.form); // An input called "reset" hides the method.
    this.#defaults = this.#values();
    super.start(whileShown);
    const isKept = this.#isPinned || reloadedPage?.isConnected || !this.#inAddress();
    this.#restore((isKept ? this.#kept.text : null) ?? this.#inAddress());
    for (const [name, field] of fieldsIn(this.form)) {
      const value = early.get(name) ?? "";
      if (this.#isDefault(name, value)) continue;
      this.setTyped(name, value);
      writeField(field, value);
    }
    this.edited();
    // The same form may stand twice on a page, or be pinned in another tab.
    this.#kept.watch(() => this.#follow(this.#kept.text ?? ""), whileShown);
    if (!this.#isPinned) onQuery(() => this.#followAddress(), whileShown);
    on(this, "click", "[data-share]", () => this.#share(), whileShown);
    on(this, "click", "[data-reset]", () => this.#reset(), whileShown);
    this.toggleAttribute("data-waiting", Object.keys(this.typed).length > 0);
    this.refresh();
  }

  edited() {
    const typed = Object.entries(this.typed).map(([name, value]) => this.#pair(name, value));
    const picks = Object.entries(this.picks).map(([name, key]) => this.#pair(PICK + name, key));
    this.#shown = new URLSearchParams([...typed, ...picks]).toString();
    if (this.#shown !== this.#kept.text) this.#kept.text = this.#shown;
    if (this.#isPinned || this.#shown === this.#inAddress()) return;
    const others = [...readQuery()].filter(([key]) => !key.startsWith(this.#prefix));
    try {
      writeQuery(new URLSearchParams([...others, ...typed, ...picks]));
    } catch (error) {
      console.warn(error); // Safari allows only so many changes of address a minute.
    }
  }

  /**
   * @param {string} name
   * @param {Typed} value
   */
  setTyped(name, value) {
    super.setTyped(name, value);
    if (this.isAsUntyped(name, value)) delete this.typed[name];
  }

  /**
   * Whether a field would hold this value anyway, had the player left it alone.
   *
   * @param {string} name
   * @param {Typed} value
   */
  isAsUntyped(name, value) {
    return this.#isDefault(name, value);
  }

  #values() {
    return new Map([...fieldsIn(this.form)].map(([name, field]) => [name, readField(field)]));
  }

  /**
   * @param {string} name
   * @param {Typed} value
   */
  #pair(name, value) {
    return [this.#prefix + name, toText(value)];
  }

  /**
   * @param {string} name
   * @param {Typed} value
   */
  #isDefault(name, value) {
    return toText(value) === toText(this.#defaults.get(name) ?? "");
  }

  #inAddress() {
    const own = [...readQuery()].filter(([key]) => key.startsWith(this.#prefix));
    return new URLSearchParams(own).toString();
  }

  /** @param {string} query */
  #restore(query) {
    const fields = fieldsIn(this.form);
    for (const [name, field] of fields) writeField(field, this.#defaults.get(name));
    this.typed = {};
    this.picks = {};
    for (const [key, text] of new URLSearchParams(query)) {
      const name = key.slice(this.#prefix.length);
      const field = fields.get(name);
      if (name.startsWith(PICK)) this.picks[name.slice(PICK.length)] = text;
      else if (field) this.typed[name] = fromText(field, text);
      // A link's unknown input is refused. A pin's is one that the rules have since dropped.
      else if (!this.#isPinned) this.typed[name] = text;
    }
  }

  #followAddress() {
    if (this.#inAddress()) this.#follow(this.#inAddress());
    else this.edited();
  }

  /** Shows inputs that came from somewhere other than this form. @param {string} query */
  #follow(query) {
    if (query !== this.#shown) this.#replaceInputs(query);
  }

  /** @param {string} query */
  #replaceInputs(query) {
    this.#restore(query);
    this.changed();
  }

  #reset() {
    this.realDice?.clear();
    this.#replaceInputs("");
  }

  /** The link holds whatever a sheet can fill, or the sheet of whoever opens it would. */
  async #share() {
    const fields = fieldsIn(this.form);
    const set = [...this.#values()].filter(
      ([name, value]) =>
        fields.get(name)?.hasAttribute("data-bound") || !this.#isDefault(name, value),
    );
    const link = new URL(this.dataset.home ?? location.href);
    link.search = new URLSearchParams(set.map(([n, value]) => this.#pair(n, value))).toString();
    link.hash = this.id;
    try {
      await navigator.clipboard.writeText(link.href);
      toast(phrase("Link copied."));
    } catch {
      prompt(phrase("Copy this link:"), link.href);
    }
  }
}
