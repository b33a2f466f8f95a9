// The card that opens over a page: a word's definition, or the roll of dice in the text.

import { pathOf } from "./addresses.js";
import { roster } from "./characters.js";
import { all, button, iconButton, make, on } from "./dom.js";
import { fragmentAt, pageAt } from "./fragments.js";
import { record } from "./log.js";
import { go, isPlainClick, onEveryPage } from "./navigation.js";
import { isOpen } from "./overlays.js";
import { page, phrase } from "./page.js";
import { partyQueue } from "./party-queue.js";
import { showPins } from "./pins.js";
import { ask, start } from "./python.js";
import { showSwitches } from "./switches.js";
import { toastChange } from "./undo.js";

const HOVER_DELAY = 300;
const MARGIN = 8;

const card = make("div", {
  class: "rw-card md-typeset",
  popover: "",
  role: "dialog",
  tabindex: "-1",
});
document.body.append(card);

/** What the card is about, and whether it closes when the mouse leaves. */
let current = { opener: document.body, hovering: false };
let timer = 0;

/**
 * @param {typeof current} about
 * @param {Node} content
 * @param {...HTMLElement} offers
 */
function show(about, content, ...offers) {
  if (about !== current) return; // Something else was opened while this was on its way.
  const within = card.contains(about.opener);
  card.ariaLabel = about.opener.textContent;
  const close = iconButton("close", phrase("Close"), () => card.hidePopover());
  card.replaceChildren(content, make("div", { class: "rw-card-offers" }, ...offers, close));
  if (!isOpen(card)) card.showPopover();
  if (!within && about.opener.isConnected) place(about.opener);
  if (!about.hovering) card.focus({ preventScroll: true });
}

/** Beside its opener. On a phone the stylesheet puts it at the foot instead. @param {HTMLElement} opener */
function place(opener) {
  returnTo = opener;
  const { left, top, bottom } = opener.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = card;
  const y = bottom + offsetHeight + MARGIN < innerHeight ? bottom : top - offsetHeight;
  card.style.setProperty("--x", `${Math.min(left, innerWidth - offsetWidth - 3 * MARGIN)}px`);
  card.style.setProperty("--y", `${Math.max(MARGIN, y)}px`);
}

let returnTo = document.body;
card.addEventListener("beforetoggle", (event) => {
  if (event.newState === "closed" && card.contains(document.activeElement)) {
    returnTo.focus({ preventScroll: true });
  }
});

/**
 * @param {HTMLAnchorElement} link
 * @param {boolean} hovering
 */
async function define(link, hovering) {
  clearTimeout(timer);
  const about = { opener: link, hovering };
  current = about;
  const url = new URL(link.href);
  const definition = await fragmentAt(url);
  if (!definition) return hovering || go(url);
  const entry = definition.querySelector("[data-entry]")?.getAttribute("data-entry") ?? "";
  const whole = make("a", { class: "rw-button", href: url.href }, phrase("Open its page"));
  show(about, definition, ...conditionOffer(entry), whole);
  showPins(card);
  showSwitches();
}

/** @param {string} entry */
function conditionOffer(entry) {
  const [kind, condition] = entry.split(":");
  const { chosen } = roster();
  if (kind !== "condition" || !chosen || !page().keepsConditions) return [];
  const offer = button(phrase("Put on {name}", { name: chosen.name }), async () => {
    card.hidePopover();
    toastChange(
      await partyQueue().change({ ask: "edit", edit: "put on", id: chosen.id, condition }),
    );
  });
  offer.classList.add("rw-primary");
  return [offer];
}

/** @param {HTMLElement} dice */
async function roll(dice) {
  const about = { opener: dice, hovering: false };
  current = about;
  const result = make("div", { "aria-live": "polite" }, document.createElement("rules-status"));
  const rollOnce = async () => {
    start();
    const reply = await ask({ ask: "roll", expression: dice.dataset.means ?? dice.textContent });
    if (reply.error) result.textContent = reply.error;
    else result.innerHTML = reply.answer;
    if (reply.log) record(reply.log);
    if (dice.isConnected && about === current) place(dice);
  };
  show(about, result, button(phrase("Roll again"), rollOnce));
  rollOnce();
}

on(document, "click", "a[data-define]", (/** @type {HTMLAnchorElement} */ link, event) => {
  if (!isPlainClick(event)) return;
  event.preventDefault();
  define(link, false).catch((error) => {
    // Whatever is wrong with the card, the word is still a link.
    console.error(error);
    location.assign(link.href);
  });
});
on(document, "click", ".rw-dice", roll);

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse" || !(target instanceof Element)) return;
  clearTimeout(timer);
  const open = isOpen(card);
  if (card.contains(target) || (open && !current.hovering)) return;
  const link = target.closest("a[data-define]");
  if (link instanceof HTMLAnchorElement) timer = setTimeout(define, HOVER_DELAY, link, true);
  else if (open) timer = setTimeout(() => card.hidePopover(), HOVER_DELAY);
});

onEveryPage(() => {
  if (isOpen(card)) card.hidePopover();
  // Fetched now, so that the first tap on a word is as quick as the rest.
  const glossary = `${page().volume}glossary/`;
  /** @type {HTMLAnchorElement[]} */
  const words = all(document, "a[data-define]");
  const first = words.map(({ href }) => new URL(href)).find((url) => pathOf(url) === glossary);
  if (first && !navigator.connection?.saveData) pageAt(first);
});
