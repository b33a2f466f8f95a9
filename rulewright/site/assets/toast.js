// A short message at the foot of the screen, which a screen reader also hears.

import { button, iconButton, make } from "./dom.js";
import { phrase } from "./page.js";

const SECONDS = 6;

const region = make("div", { class: "rw-toast", role: "status" });
document.body.append(region);
let showing = new AbortController();

/**
 * @param {string} message
 * @param {{label?: string, act?: () => unknown, stays?: boolean}} [options]
 * @returns {AbortController} Aborted when the message goes. Abort it to take the message away.
 */
export function toast(message, { label, act, stays } = {}) {
  showing.abort();
  const own = new AbortController();
  const hide = () => own.abort();
  own.signal.onabort = () => region.replaceChildren();
  showing = own;
  region.append(make("span", {}, message));
  if (label && act) {
    const offer = button(label, () => {
      hide();
      act();
    });
    region.append(offer);
  }
  if (stays) region.append(iconButton("close", phrase("Close"), hide));
  else setTimeout(hide, SECONDS * 1000);
  return own;
}
