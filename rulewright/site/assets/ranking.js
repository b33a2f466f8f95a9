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

/** @typedef {{written: string, words: Uint32Array, letters: string}} Name */

/**
 * @typedef {object} Fit How well one part of an item answers a query.
 * @property {number} cost
 * @property {boolean} isGuess Whether it supposes a typo.
 * @property {string} [name] The title or alias that matched.
 * @property {number} [at] How many words of the text come before the match.
 */

/**
 * @template {Item} T
 * @typedef {Fit & {item: T, terms: Term[], words: Uint32Array}} Match `words` are the text's.
 */

/** What it costs that the words are where they are. vocabulary.js has the rest of the scale. */
const PLACE = {
  exactName: -1,
  alias: 0.5,
  otherSpacing: 1,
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
const NO_FIT = { cost: Infinity, isGuess: false };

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
    return this.#items.flatMap(({ item, names, text, context }) => {
      const fits = names.map((name, place) => {
        const fit = cheapest([asWholeName(whole, name), this.#inName(terms, name, context)]);
        return { ...fit, cost: fit.cost + (place ? PLACE.alias : 0), name: name.written };
      });
      const inText = amongText(terms, text, names[0].words, context);
      const fit = cheapest([...fits, inText]);
      return fit.cost < Infinity ? [{ ...fit, at: inText.at, item, terms, words: text }] : [];
    });
  }

  /** @type {(terms: Term[], name: Name, context: Uint32Array) => Fit} */
  #inName(terms, name, context) {
    const costs = terms.map((term) => leastCost(term, name.words));
    if (costs.every((cost) => cost === Infinity)) return NO_FIT;
    const covered = sum([...name.words].map((word) => this.#lettersCovered(terms, word)));
    const rest = Math.max(0, 1 - covered / name.letters.length);
    // "Prone condition" names an entry as well as "prone" does.
    const withContext = costs.map((cost, at) =>
      cost < Infinity ? cost : leastCost(terms[at], context),
    );
    const isWhole = rest === 0 && !costs.includes(Infinity);
    const fit = fitOf(withContext, isWhole ? 0 : PLACE.partOfName + rest * PLACE.looseness);
    const isInOrder = terms.every((term, at) => term.costs[name.words[at]] === costs[at]);
    return { ...fit, cost: fit.cost + (isInOrder ? 0 : PLACE.otherSpacing) };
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
  if (small === name.written.toLowerCase()) return { cost: PLACE.exactName, isGuess: false };
  if (!letters) return NO_FIT;
  if (letters === name.letters) return fitOf([COST.otherAccents], 0);
  if (name.letters.startsWith(letters)) return fitOf([COST.unfinished], PLACE.partOfName);
  return fitOf([typoCost(letters, name.letters)], PLACE.otherSpacing);
}

/** @type {(terms: Term[], text: Uint32Array, title: Uint32Array, context: Uint32Array) => Fit} */
function amongText(terms, text, title, context) {
  const costs = [];
  for (const term of terms) {
    const cost = Math.min(leastCost(term, text), leastCost(term, title));
    costs.push(cost < Infinity ? cost : leastCost(term, context));
    // Some word of any long text starts with nearly what was typed, so only names count for that.
    if (costs[costs.length - 1] >= COST.typoInUnfinished) return NO_FIT;
  }
  const longest = terms.reduce(
    (one, other) => (other.plain.length > one.plain.length ? other : one),
    terms[0],
  );
  const places = terms.map((term) => placesOf(term, text));
  if (places.every((each) => !each.length)) return NO_FIT;
  const counts = places.map((each) => each.length);
  const density = sum(counts.map((count) => count / (count + text.length / USUAL_WORDS)));
  const looseness = PLACE.looseness * (1 - density / terms.length);
  const inTitle = terms.filter((term) => leastCost(term, title) < COST.unfinished).length;
  const scattered = PLACE.scattered + looseness * (1 - inTitle / terms.length);
  const at = places[terms.indexOf(longest)][0] ?? places.flat()[0];
  const phrase = asPhrase(terms, text);
  return cheapest([
    { ...phrase, cost: phrase.cost + looseness },
    { ...fitOf(costs, scattered), at },
  ]);
}

/** The best place at which the terms follow one another. @type {(terms: Term[], text: Uint32Array) => Fit} */
function asPhrase(terms, text) {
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
  return { ...fitOf(costs, PLACE.phrase), at };
}

/** Where a text has the words that answer a term about as well as any. @type {(term: Term, text: Uint32Array) => number[]} */
function placesOf(term, text) {
  const limit = leastCost(term, text) + COST.withinSentence;
  const places = [];
  for (let at = 0; at < text.length; at++) if (term.costs[text[at]] < limit) places.push(at);
  return places;
}

/** @type {(term: Term, words: Uint32Array) => number} */
export function leastCost({ costs }, words) {
  let least = Infinity;
  for (let at = 0; at < words.length; at++) if (costs[words[at]] < least) least = costs[words[at]];
  return least;
}

/** @type {(wordCosts: number[], place: number) => Fit} */
function fitOf(wordCosts, place) {
  return { cost: sum(wordCosts) + place, isGuess: wordCosts.some(isGuess) };
}

/** @param {Fit[]} fits */
function cheapest(fits) {
  return fits.reduce((one, other) => (other.cost < one.cost ? other : one));
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
