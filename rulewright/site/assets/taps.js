// Keeps a tap from doing what the player did not mean, when the page changes under their finger.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;
/** Tapping one of these again and again is how it is used, or only puts it back as it was. */
const REPEATABLE = ":not(button), [data-step], [aria-pressed], [aria-expanded], thead button";

/** @type {{event: MouseEvent, control: Element} | undefined} */
let lastTap;
let isMouse = false;
/** What the player last touched or typed in. @type {Element | undefined} */
let controlInUse;

/** @param {Event} event */
function controlOf({ target }) {
  const element = target instanceof Element ? target : document.body;
  // A tap on a label also clicks its input, which may stand outside it, as a tab's does.
  const label = element instanceof HTMLInputElement ? element.labels?.[0] : undefined;
  return label ?? element.closest("label") ?? element.closest("a, button, summary") ?? element;
}

/** Whether this is the second half of a double tap, which would act twice or hit something else. @param {MouseEvent} event */
function isSecondHalfOfDoubleTap(event) {
  // A key press counts no clicks, and a mouse counts its own.
  if (!lastTap || event.detail === 0 || (isMouse && event.detail === 1)) return false;
  const first = lastTap.event;
  const distance = Math.hypot(event.screenX - first.screenX, event.screenY - first.screenY);
  const isLate = !isMouse && event.timeStamp - first.timeStamp > DOUBLE_TAP_MS;
  if (distance > FINGER_PX || isLate) return false;
  const control = controlOf(event);
  return control !== lastTap.control || !control.matches(REPEATABLE);
}

/** @param {MouseEvent} event */
function ignoreDoubleTap(event) {
  if (isSecondHalfOfDoubleTap(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click" && event.detail > 0) {
    lastTap = { event, control: controlOf(event) };
    controlInUse = lastTap.control;
  }
}

/** @param {Event} event */
function noteTyping(event) {
  lastTap = undefined;
  controlInUse = controlOf(event);
}

// A box takes the focus, and a menu opens, before there is any click to stop.
addEventListener("mousedown", ignoreDoubleTap, { capture: true });
addEventListener("click", ignoreDoubleTap, { capture: true });
addEventListener("pointerdown", ({ pointerType }) => {
  isMouse = pointerType === "mouse";
});
addEventListener("beforeinput", noteTyping, { capture: true });
addEventListener("keydown", noteTyping, { capture: true });

/** Where an element's top is on the screen, if it is on it. @param {Element | undefined} element */
function topOf(element) {
  // A number's label has no box of its own.
  const box = (element?.querySelector("input") ?? element)?.getBoundingClientRect();
  return box?.height ? box.top : undefined;
}

/** Changes the page, then scrolls so that the control in use stays where it was. @param {() => void} change */
export function holdingStill(change) {
  const before = topOf(controlInUse);
  change();
  const after = topOf(controlInUse);
  if (before === undefined || after === undefined || before < 0 || before > innerHeight) return;
  if (after !== before) scrollBy({ top: after - before, behavior: "instant" });
}

/**
 * Scrolls to show as much of an answer as it can, but stops with the answer's buttons short of the
 * finger. If the player has since moved on from the form, the page stays where it is.
 *
 * @param {Element} answer
 * @param {Element} form
 */
export function revealAnswer(answer, form) {
  if (controlInUse?.isConnected && !form.contains(controlInUse)) return;
  const before = scrollY;
  answer.scrollIntoView({ block: "nearest", behavior: "instant" });
  const button = answer.querySelector("button");
  if (!lastTap || !button) return;
  const overshoot = lastTap.event.clientY + 2 * FINGER_PX - button.getBoundingClientRect().top;
  if (overshoot > 0) scrollTo({ top: Math.max(before, scrollY - overshoot), behavior: "instant" });
}
