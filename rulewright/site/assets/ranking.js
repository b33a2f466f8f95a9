// Finds what answers a query, best first. The search box and the lists' filters all use it.

import { plain, WORD } from "./spelling.js";
import { COST, isGuess, typoCost, Vocabulary } from "./vocabulary.js";

/** @typedef {import("./vocabulary.js").Term} Term */

/**
 * @typedef {object} Item Something to be found.
 * @property {string} title
 * @property {string[]} [aliases]
 * @property {string} [text]
 * @property {string} [context] Its kind or its page. These words alone never find it.
 */

/** @typedef {{written: string, small: string, words: Uint32Array, letters: string}} Name */

/**
 * @typedef {object} Fit How well one part of an item answers a query.
 * @property {number} cost
 * @property {boolean} isGuess Whether it supposes a typo.
 * @property {number} [at] How many words of the text come before the match.
 */

/**
 * @template {Item} T
 * @typedef {Fit & {item: T, name?: string, terms: Term[], words: Uint32Array}} Match `name` is the
 *   title or alias that matched, and `words` are the numbers of the text's.
 */

/** What it costs that the words are where they are. vocabulary.js has the rest of the scale. */
const PLACE = {
  exactName: -1,
  alias: 0.5,
  otherSpacing: 1,
  otherOrder: 1,
  partOfName: 8,
  phrase: 40,
  scattered: 52,
  // The most that is added for the rest of a name, or for a text that says little of the words.
  looseness: 8,
};
/** A text of this many words is half about a word that it has once. */
const USUAL_WORDS = 50;
const LONGEST_QUERY = 200;
/** @type {Fit} */
const NO_FIT = fitOf([], Infinity);

/** @template {Item} T */
export class Index {
  vocabulary;
  /** @type {{item: T, names: Name[], text: Uint32Array, context: Uint32Array}[]} */
  #items = [];

  /** @param {import("./vocabulary.js").Language} language */
  constructor(language) {
    this.vocabulary = new Vocabulary(language);
  }

  /** Add every item before the first query. Of two that fit equally, the first wins. @param {T} item */
  add(item) {
    const { title, aliases = [], text = "", context = "" } = item;
    const numbered = (/** @type {string} */ each) => this.vocabulary.add(each);
    const names = [title, ...aliases].map((written) => ({
      written,
      small: written.toLowerCase(),
      words: numbered(written),
      letters: lettersOf(written),
    }));
    this.#items.push({ item, names, text: numbered(text), context: numbered(context) });
  }

  /**
   * Every item that has all the words of a query, however doubtfully. Give them to `best`.
   *
   * @param {string} query
   * @returns {Match<T>[]}
   */
  matches(query) {
    const typed = query.trim().slice(0, LONGEST_QUERY);
    const terms = this.vocabulary.terms(typed);
    const whole = { small: typed.toLowerCase(), letters: lettersOf(typed) };
    const matches = [];
    for (const { item, names, text, context } of this.#items) {
      const inText = amongText(terms, text, names[0].words, context);
      let { cost, isGuess } = inText;
      let matched;
      for (const name of names) {
        const fit = cheaper(asWholeName(whole, name), this.#inName(terms, name, context));
        const total = fit.cost + (name === names[0] ? 0 : PLACE.alias);
        if (total < cost) [cost, isGuess, matched] = [total, fit.isGuess, name.written];
      }
      if (cost === Infinity) continue;
      matches.push({ item, cost, isGuess, name: matched, at: inText.at, terms, words: text });
    }
    return matches;
  }

  /** @type {(terms: Term[], name: Name, context: Uint32Array) => Fit} */
  #inName(terms, name, context) {
    if (terms.every((term) => leastCost(term, name.words) === Infinity)) return NO_FIT;
    const costs = terms.map((term) => leastCost(term, name.words));
    const covered = sum([...name.words].map((word) => this.#lettersCovered(terms, word)));
    const rest = Math.max(0, 1 - covered / name.letters.length);
    // "Prone condition" names an entry as well as "prone" does.
    const withContext = costs.map((cost, at) =>
      cost < Infinity ? cost : leastCost(terms[at], context),
    );
    const isWhole = rest === 0 && !costs.includes(Infinity);
    const isInOrder = terms.every((term, at) => term.costs[name.words[at]] === costs[at]);
    const partCost = isWhole ? 0 : PLACE.partOfName + rest * PLACE.looseness;
    return fitOf(withContext, partCost + (isInOrder ? 0 : PLACE.otherOrder));
  }

  /** @type {(terms: Term[], number: number) => number} */
  #lettersCovered(terms, number) {
    const word = this.vocabulary.words[number];
    const within = terms.filter((term) => term.costs[number] < Infinity);
    if (word.isUnspaced) return sum(within.map((term) => term.plain.length));
    const isMeant = within.some((term) => term.costs[number] < COST.typoInUnfinished);
    return isMeant ? word.plain.length : 0;
  }
}

/**
 * The matches worth showing, best first. One that supposes a typo is shown only if it is better
 * than all that suppose none, so "fire" does not bring up every "five".
 *
 * @template {Fit} M
 * @param {M[]} matches
 */
export function best(matches) {
  const sorted = [...matches].sort((one, other) => one.cost - other.cost);
  const firstSure = sorted.findIndex((match) => !match.isGuess);
  return sorted.filter((match, place) => !match.isGuess || firstSure < 0 || place < firstSure);
}

/** Without spaces too, so that "fire ball" is Fireball. @param {string} text */
function lettersOf(text) {
  return plain(text.match(WORD)?.join("") ?? "");
}

/** @type {(typed: {small: string, letters: string}, name: Name) => Fit} */
function asWholeName({ small, letters }, name) {
  if (small === name.small) return fitOf([], PLACE.exactName);
  if (!letters) return NO_FIT;
  if (letters === name.letters) return fitOf([COST.otherAccents], 0);
  if (name.letters.startsWith(letters)) return fitOf([COST.unfinished], PLACE.partOfName);
  const typo = typoCost(letters, name.letters);
  return typo < Infinity ? fitOf([typo], PLACE.otherSpacing) : NO_FIT;
}

/**
 * The terms as a phrase of the text, or else anywhere in the text, the title and the context.
 *
 * @type {(terms: Term[], text: Uint32Array, title: Uint32Array, context: Uint32Array) => Fit}
 */
function amongText(terms, text, title, context) {
  const costs = [];
  let [density, inTitle] = [0, 0];
  /** The rarest term shows best why this text was found. */
  let rarest = { count: Infinity, first: -1 };
  for (const term of terms) {
    const [ofText, ofTitle] = [leastCost(term, text), leastCost(term, title)];
    const own = Math.min(ofText, ofTitle);
    const cost = own < Infinity ? own : leastCost(term, context);
    // Some word of any long text starts with nearly what was typed, so only names count for that.
    if (cost >= COST.typoInUnfinished) return NO_FIT;
    costs.push(cost);
    if (ofTitle < COST.unfinished) inTitle++;
    if (ofText === Infinity) continue;
    const uses = usesOf(term, text, ofText + COST.withinSentence);
    density += uses.count / (uses.count + text.length / USUAL_WORDS);
    if (uses.count < rarest.count) rarest = uses;
  }
  if (!density) return NO_FIT;
  const looseness = PLACE.looseness * (1 - density / terms.length);
  const scattered = PLACE.scattered + looseness * (1 - inTitle / terms.length);
  const phrase = asPhrase(terms, text, PLACE.phrase + looseness);
  return cheaper(phrase, fitOf(costs, scattered, rarest.first));
}

/**
 * The best place at which the terms follow one another.
 *
 * @type {(terms: Term[], text: Uint32Array, placeCost: number) => Fit}
 */
function asPhrase(terms, text, placeCost) {
  let [least, at] = [Infinity, 0];
  for (let start = 0; start + terms.length <= text.length; start++) {
    let cost = 0;
    for (let next = 0; next < terms.length && cost < least; next++) {
      cost += terms[next].costs[text[start + next]];
    }
    if (cost < least) [least, at] = [cost, start];
  }
  if (least === Infinity) return NO_FIT;
  const costs = terms.map((term, next) => term.costs[text[at + next]]);
  return fitOf(costs, placeCost, at);
}

/**
 * How often a text has a word that costs a term less than `limit`, and where it first does.
 *
 * @type {(term: Term, text: Uint32Array, limit: number) => {count: number, first: number}}
 */
function usesOf({ costs }, text, limit) {
  const uses = { count: 0, first: -1 };
  for (let at = text.length - 1; at >= 0; at--) {
    if (costs[text[at]] >= limit) continue;
    uses.count++;
    uses.first = at;
  }
  return uses;
}

/** @type {(term: Term, words: Uint32Array) => number} */
export function leastCost({ costs }, words) {
  let least = Infinity;
  for (let at = 0; at < words.length; at++) if (costs[words[at]] < least) least = costs[words[at]];
  return least;
}

/** @type {(wordCosts: number[], placeCost: number, at?: number) => Fit} */
function fitOf(wordCosts, placeCost, at) {
  return { cost: sum(wordCosts) + placeCost, isGuess: wordCosts.some(isGuess), at };
}

/** @type {(one: Fit, other: Fit) => Fit} */
function cheaper(one, other) {
  return other.cost < one.cost ? other : one;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
