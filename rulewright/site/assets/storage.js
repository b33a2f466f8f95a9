// What the browser keeps for one game of one site.

import "./copied-tab.js";
import { page, phrase, root } from "./page.js";
import { toast } from "./toast.js";

/** The values that could not be saved, kept until the tab closes. @type {Map<string, string | null>} */
const unsaved = new Map();
let hasWarned = false;

/** A value kept under a name. It stays with the game that was being read when it was made. */
export class Stored {
  /**
   * @param {string} name
   * @param {string} [volume]
   */
  constructor(name, volume = page().volume) {
    // The site's path keeps two sites on one host apart. The script in start.html reads it too.
    this.key = `rulewright:${root.pathname}:${volume}${name}`;
  }

  get area() {
    return localStorage;
  }

  /** @returns {string | null} */
  get text() {
    if (unsaved.has(this.key)) return unsaved.get(this.key) ?? null;
    try {
      return this.area.getItem(this.key);
    } catch {
      return null;
    }
  }

  set text(text) {
    try {
      if (text === null) this.area.removeItem(this.key);
      else this.area.setItem(this.key, text);
      unsaved.delete(this.key);
    } catch (error) {
      this.warn(error);
      unsaved.set(this.key, text);
    }
    dispatchEvent(new StorageEvent("storage", { key: this.key }));
  }

  /** Says that a value could not be saved, the first time that happens. @param {unknown} error */
  warn(error) {
    if (!hasWarned) toast(whyUnsaved(error), { stays: true });
    hasWarned = true;
  }

  get isSaved() {
    return !unsaved.has(this.key);
  }

  /**
   * @template {object} T
   * @param {T} empty What to give if nothing of its kind, a list or an object, is there.
   * @returns {T}
   */
  read(empty) {
    try {
      const value = JSON.parse(this.text ?? "");
      return value?.constructor === empty.constructor ? value : empty;
    } catch {
      return empty;
    }
  }

  /** @param {object} value */
  write(value) {
    this.text = JSON.stringify(value);
  }

  /**
   * @param {() => unknown} listener Called when this tab or another changes the value.
   * @param {AddEventListenerOptions} [options]
   */
  watch(listener, options) {
    addEventListener("storage", ({ key }) => (key ?? this.key) === this.key && listener(), options);
  }
}

/** A value that only this tab sees. It outlasts a reload, but not the tab. */
export class TabStored extends Stored {
  /**
   * @param {string} name
   * @param {string} [volume]
   */
  constructor(name, volume) {
    super(`tab:${name}`, volume);
  }

  get area() {
    return sessionStorage;
  }

  /** No warning is needed: a value that could not be saved is also kept until the tab closes. */
  warn() {}
}

/** Asks the browser not to clear this site's storage when it runs short of room. */
export function askToBeKept() {
  // Firefox puts the question to the player, so it is asked once in a tab.
  const asked = new TabStored("asked-to-be-kept");
  if (asked.text) return;
  asked.text = "yes";
  navigator.storage?.persist?.().catch(console.warn);
}

/** @param {unknown} error */
function whyUnsaved(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError"
    ? phrase("This browser’s storage is full, so changes last only until you close this tab.")
    : phrase("This browser blocks storage, so changes last only until you close this tab.");
}
