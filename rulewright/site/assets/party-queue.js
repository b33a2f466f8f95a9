// The one queue for everything that reads or changes a party. Python makes each change.
//
// A change is written down before Python is asked, and crossed off as its result is stored. So a
// reload in between loses nothing, and whatever comes later in the queue sees the change.

import { storedChoice, storedParty } from "./characters.js";
import { History } from "./history.js";
import { record, storedLog } from "./log.js";
import { onEveryPage } from "./navigation.js";
import { page, phrase } from "./page.js";
import { ask, start } from "./python.js";
import { TabStored } from "./storage.js";

/** @typedef {import("./python.js").Reply} Reply */

/**
 * A request that changes the party. Those with the same `typing` are keystrokes in one box: each
 * takes the place of the one before, so a half-typed number leaves no trace.
 *
 * @typedef {{ask: string, edit?: string, typing?: number, [detail: string]: unknown}} Request
 */

class PartyQueue {
  // These are looked up now, as the reader may be in another game when a request's turn comes.
  #rules = page().rules;
  #party = storedParty();
  #choice = storedChoice();
  #log = storedLog();
  #history = new History();
  #unfinished = new TabStored("unfinished");

  /** Settles once every change asked for so far has been made or refused. @type {Promise<Reply>} */
  settled = Promise.resolve({});

  constructor() {
    for (const request of this.#unfinished.read([])) this.#enqueue(request);
  }

  get isBusy() {
    return this.#unfinished.read([]).length > 0;
  }

  /** @param {Request} request */
  change(request) {
    this.#unfinished.write([...this.#unfinished.read([]), request]);
    return this.#enqueue(request);
  }

  /** Asks about the party as it stands after every change so far. @param {object} request */
  async read(request) {
    await this.settled;
    return this.#ask(request, this.#party.text);
  }

  /** @param {Request} request */
  #enqueue(request) {
    start();
    this.settled = this.settled.then(async () => {
      let before;
      let reply;
      // If another tab saves meanwhile, the change is made again on top of what it saved.
      do {
        before = this.#party.text;
        reply = await this.#workOut(request, before);
      } while (this.#party.text !== before);
      this.#store(request, reply);
      return reply;
    });
    return this.settled;
  }

  /**
   * @param {Request} request
   * @param {string | null} party
   * @returns {Promise<Reply>}
   */
  async #workOut(request, party) {
    const { edit } = request;
    if (edit === "undo" || edit === "redo") {
      const step = this.#history.next(edit);
      return step ? this.#ask({ ...request, ...step }, party) : {};
    }
    const earlier = this.#earlierKeystroke(request);
    if (!earlier) return this.#ask(request, party);
    const undone = await this.#ask({ ask: "edit", edit: "undo", ...earlier }, party);
    const untyped = undone.error ? party : undone.party;
    return { party: untyped, ...(await this.#ask(request, untyped)) };
  }

  /** @param {Request} request */
  #earlierKeystroke({ typing }) {
    const last = this.#history.next("undo");
    return typing && last?.typing === typing ? last : undefined;
  }

  /**
   * @param {object} request
   * @param {string | null} party
   */
  #ask(request, party) {
    const chosen = this.#choice.text ?? undefined;
    return ask({ ...request, rules: this.#rules, party, chosen });
  }

  /**
   * @param {Request} request
   * @param {Reply} reply
   */
  #store(request, reply) {
    this.#unfinished.write(this.#unfinished.read([]).slice(1));
    if ("chosen" in reply && reply.chosen !== this.#choice.text) this.#choice.text = reply.chosen;
    if ("party" in reply && reply.party !== this.#party.text) this.#party.text = reply.party;
    if (reply.log) record(reply.log, this.#log);
    const { edit, typing } = request;
    if (edit === "undo" || edit === "redo") return this.#storeUndoOrRedo(edit, reply);
    if (this.#earlierKeystroke(request)) this.#history.drop("undo");
    if (reply.change?.length) this.#history.add({ done: reply.done, change: reply.change, typing });
  }

  /**
   * @param {import("./history.js").Direction} direction
   * @param {Reply} reply
   */
  #storeUndoOrRedo(direction, { done, error }) {
    // A step that can't be undone or redone is dropped, or it would block all the steps after it.
    if (error) this.#history.drop(direction);
    if (!done) return;
    this.#history.take(direction);
    const title = direction === "undo" ? phrase("Undo") : phrase("Redo");
    record([{ title, outcome: done, working: [] }], this.#log);
    dispatchEvent(new Event("rw-undo-or-redo"));
  }
}

/** @type {Map<string, PartyQueue>} */
const queues = new Map();

/** The queue of the game being read. */
export function partyQueue() {
  const { volume } = page();
  const queue = queues.get(volume) ?? new PartyQueue();
  queues.set(volume, queue);
  return queue;
}

/** Chooses a character in this tab at once, and stores that as the last choice. @param {string} id */
export function choose(id) {
  storedChoice().text = id;
  return partyQueue().change({ ask: "edit", edit: "choose", id });
}

// Opening the queue finishes whatever a reload interrupted.
onEveryPage(() => page().game && partyQueue());
