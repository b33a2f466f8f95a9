// The offer of newer rules. It floats over the page, and only the reader takes it away.

import { button, iconButton, make } from "./dom.js";
import { onEveryPage } from "./navigation.js";
import { phrase } from "./page.js";

const offer = make("div", { class: "rw-update", role: "status" });
document.body.append(offer);

let update = () => {};
let shown = "";

// An offer that was closed is made again when the reader next comes back to the tab.
document.addEventListener("visibilitychange", () => {
  if (!offer.hasChildNodes()) shown = "";
});

// Pushing this page down to make room would move it under a finger, so only later pages move down.
onEveryPage(() => {
  document.documentElement.style.setProperty("--offer", `${offer.offsetHeight}px`);
});

/**
 * @param {() => void} act What the Update button does.
 * @param {string} [message]
 */
export function offerUpdate(act, message = phrase("A newer version of these rules is ready.")) {
  update = act;
  if (message === shown) return;
  shown = message;
  offer.replaceChildren(
    make("span", {}, message),
    button(phrase("Update"), () => update()),
    iconButton("close", phrase("Close"), () => offer.replaceChildren()),
  );
}
