// Small helpers for finding and making elements.

/**
 * The element that the page's template always has.
 *
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {T}
 */
export function one(within, selector) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {T[]}
 */
export function all(within, selector) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * A new element. Strings among its children stay text.
 *
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function make(name, attributes = {}, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 */
export function button(label, act) {
  const made = make("button", { class: "rw-button", type: "button" }, label);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} act
 */
export function iconButton(icon, label, act) {
  const picture = make("span", { class: "rw-icon", "data-icon": icon });
  const made = make("button", { class: "rw-tool", type: "button", "aria-label": label }, picture);
  made.addEventListener("click", act);
  return made;
}

/**
 * Listens once, above, for events on anything that matches, now or later.
 *
 * @template {keyof HTMLElementEventMap} K
 * @template {Element} [T=HTMLElement]
 * @param {EventTarget} above
 * @param {K} type
 * @param {string} selector
 * @param {(element: T, event: HTMLElementEventMap[K]) => unknown} listener
 * @param {AddEventListenerOptions} [options]
 */
export function on(above, type, selector, listener, options) {
  above.addEventListener(
    type,
    (event) => {
      const element = event.target instanceof Element && event.target.closest(selector);
      if (element) listener(/** @type {T} */ (element), /** @type {any} */ (event));
    },
    options,
  );
}

/**
 * A function that runs `task`, but never twice at once. Calls that come together share one run,
 * and calls that come during a run share one more after it.
 *
 * @param {() => Promise<unknown>} task
 */
export function coalesced(task) {
  let last = Promise.resolve();
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    last = last.then(async () => {
      isWaiting = false;
      await task().catch(reportError);
    });
  };
}

/** A custom element whose listeners stop when its page is left. */
export class Widget extends HTMLElement {
  #presence = new AbortController();

  connectedCallback() {
    this.#presence = new AbortController();
    this.start({ signal: this.#presence.signal });
  }

  disconnectedCallback() {
    this.#presence.abort();
  }

  /** @param {AddEventListenerOptions} _whileShown Give this to every listener. */
  start(_whileShown) {}
}
