// The stored party, which every tab shares, and the character that this tab has chosen.

import { onEveryPage } from "./navigation.js";
import { page } from "./page.js";
import { askToBeKept, Stored, TabStored } from "./storage.js";

export const storedParty = () => new Stored("party");

/** A character's id, "" for nobody, or nothing until `adoptLastChoice` has run. */
export const storedChoice = () => new TabStored("chosen");

/** Enough to list the characters before Python has started. */
export function roster() {
  /** @type {{chosen?: string, characters?: {id?: unknown, name?: unknown}[]}} */
  const party = storedParty().read({});
  const members = (Array.isArray(party.characters) ? party.characters : []).flatMap((each) =>
    typeof each?.id === "string" && typeof each.name === "string"
      ? [{ ...each, id: each.id, name: each.name }]
      : [],
  );
  const chosenId = storedChoice().text ?? party.chosen;
  return { members, chosen: members.find(({ id }) => id === chosenId) };
}

/**
 * @param {() => unknown} listener Called when the party changes, or this tab's choice does.
 * @param {AddEventListenerOptions} options
 */
export function watchParty(listener, options) {
  storedParty().watch(listener, options);
  storedChoice().watch(listener, options);
}

/** A new tab starts with whoever was chosen last, and from then on keeps a choice of its own. */
function adoptLastChoice() {
  if (!page().game) return;
  const { members, chosen } = roster();
  if (!members.length) return;
  if (storedChoice().text === null) storedChoice().text = chosen?.id ?? "";
  askToBeKept();
}

onEveryPage(adoptLastChoice);
addEventListener("storage", ({ key }) => key === storedParty().key && adoptLastChoice());
