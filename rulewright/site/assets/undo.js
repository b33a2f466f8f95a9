// Offers to undo a change that was made away from the page of characters.

import { storedParty } from "./characters.js";
import { button } from "./dom.js";
import { History } from "./history.js";
import { phrase } from "./page.js";
import { partyQueue } from "./party-queue.js";
import { toast } from "./toast.js";

/** @typedef {import("./python.js").Reply} Reply */

/** A function that undoes this tab's latest change to the game now being read, and says so. */
function undoLatestChange() {
  const queue = partyQueue();
  return async () => {
    const { done, error } = await queue.change({ ask: "edit", edit: "undo" });
    toast(error ?? phrase("Undone: {what}", { what: done }));
  };
}

/** Says what a change did, or why it was refused. @param {Reply} reply */
export function toastChange({ done, change, error }) {
  // The warning that nothing is being saved matters more, and must not be replaced.
  if (!error && !storedParty().isSaved) return;
  const offer = change?.length ? { label: phrase("Undo"), act: undoLatestChange() } : {};
  const message = toast(error ?? done, offer);
  // After a later change, an error is out of date and the button would undo that change instead.
  new History().stored.watch(() => message.abort(), { signal: message.signal });
}

/** A button that undoes the change just made. It goes once there has been another. */
export function undoButton() {
  const made = button(phrase("Undo"), undoLatestChange());
  const present = new AbortController();
  const remove = () => {
    made.remove();
    present.abort();
  };
  new History().stored.watch(remove, { signal: present.signal });
  return made;
}
