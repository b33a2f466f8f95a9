// Every distinct word of a book, and how well each answers a word that a reader has typed.

import { isUnspaced, plain, segment, typosBetween, WORD } from "./spelling.js";

/**
 * @typedef {object} Language
 * @property {string} tag
 * @property {(word: string) => string} [stem] Gives a word and its plural the same start.
 */

/**
 * @typedef {object} Word
 * @property {string} small As written, in small letters.
 * @property {string} plain
 * @property {string} stem
 * @property {boolean} isUnspaced
 * @property {boolean} hasDigit
 */

/**
 * A typed word, with the cost of taking it for each word of the vocabulary, by number.
 *
 * @typedef {Word & {costs: Float32Array}} Term
 */

/**
 * What it costs to take one word for another. The same word is free, and the cheapest result comes
 * first. ranking.js adds costs for where the words are, on the same scale.
 */
export const COST = {
  otherAccents: 1,
  otherEnding: 2,
  withinSentence: 3,
  unfinished: 18,
  // Long words seldom differ by one letter unless they are one word, as in defence and defense.
  typoInLongWord: 22,
  withinWord: 30,
  typo: 45,
  twoTypos: 50,
  typoInUnfinished: 60,
  // Of two words that match in the same way, the one nearer in length is the likelier.
  eachLetter: 0.1,
};
const GUESSES = [COST.typoInLongWord, COST.typo, COST.twoTypos, COST.typoInUnfinished];

/** The fewest letters that must be typed for each kind of match. */
const LETTERS = { withinWord: 3, typo: 3, typoInUnfinished: 4, longWord: 6, twoTypos: 7 };
const LONGEST_ENDING = 3;
const LONGEST_STEMMED = 40;
const MOST_TERMS = 12;

/** Whether a term's cost for a word supposes that the reader mistyped. @param {number} cost */
export function isGuess(cost) {
  return GUESSES.includes(Math.floor(cost));
}

/**
 * The cost of supposing that `typed` is a mistake for `word`, or Infinity. Both are plain.
 *
 * @param {string} typed
 * @param {string} word
 */
export function typoCost(typed, word) {
  const typos = typosBetween(typed, word, typed.length < LETTERS.twoTypos ? 1 : 2);
  // 2d6 is no mistake for 2d8.
  if (typos === Infinity || typed.length < LETTERS.typo || /\d/.test(typed)) return Infinity;
  if (typos === 2) return COST.twoTypos;
  return typed.length < LETTERS.longWord ? COST.typo : COST.typoInLongWord;
}

export class Vocabulary {
  /** @type {Word[]} */
  words = [];
  /** Each word's number, by every way in which it is written. @type {Map<string, number>} */
  #numbers = new Map();
  /** The last query's, as most of them are in the next. @type {Map<string, Term>} */
  #lastTerms = new Map();
  #language;

  /** @param {Language} language */
  constructor(language) {
    this.#language = language;
  }

  /** Learns a text's words, and gives their numbers in order. @param {string} text */
  add(text) {
    const written = text.match(WORD) ?? [];
    const numbers = new Uint32Array(written.length);
    for (let at = 0; at < written.length; at++) {
      numbers[at] = this.#numbers.get(written[at]) ?? this.#learn(written[at]);
    }
    return numbers;
  }

  /** The words of a query. Call it once every text has been added. @param {string} query */
  terms(query) {
    const typed = (query.match(WORD) ?? []).slice(0, MOST_TERMS).flatMap((word) => {
      if (!isUnspaced(word)) return [word];
      // A run is cut up only if the book lacks it whole, as a cut depends on the words around it.
      const wanted = plain(word);
      return this.words.some((each) => each.plain.includes(wanted)) ? [word] : segment(word);
    });
    const kept = typed.slice(0, MOST_TERMS);
    const terms = kept.map((word) => this.#lastTerms.get(word) ?? this.#term(word));
    this.#lastTerms = new Map(kept.map((word, at) => [word, terms[at]]));
    return terms;
  }

  /** @param {string} written */
  #learn(written) {
    const small = this.#inSmallLetters(written);
    const number = this.#numbers.get(small) ?? this.words.push(this.#word(small)) - 1;
    this.#numbers.set(small, number).set(written, number);
    return number;
  }

  /** @param {string} written */
  #inSmallLetters(written) {
    return written.toLocaleLowerCase(this.#language.tag).normalize();
  }

  /** @type {(small: string) => Word} */
  #word(small) {
    const { stem } = this.#language;
    const stemmed = (small.length <= LONGEST_STEMMED && stem?.(small)) || small;
    return {
      small,
      plain: plain(small),
      stem: plain(stemmed),
      isUnspaced: isUnspaced(small),
      hasDigit: /\d/.test(small),
    };
  }

  /** @type {(written: string) => Term} */
  #term(written) {
    const typed = this.#word(this.#inSmallLetters(written));
    const costs = new Float32Array(this.words.length);
    this.words.forEach((word, number) => {
      const letters = word.isUnspaced ? 0 : Math.abs(word.plain.length - typed.plain.length);
      // This stays under 1, so that a cost still shows its kind.
      costs[number] = costOf(typed, word) + Math.min(letters, 9) * COST.eachLetter;
    });
    return { ...typed, costs };
  }
}

/** @type {(typed: Word, word: Word) => number} */
function costOf(typed, word) {
  if (typed.small === word.small) return 0;
  if (typed.plain === word.plain) return COST.otherAccents;
  const { length } = typed.plain;
  const at = word.plain.indexOf(typed.plain);
  if (typed.isUnspaced || word.isUnspaced) return at < 0 ? Infinity : COST.withinSentence;
  if (typed.stem === word.stem) return COST.otherEnding;
  if (at === 0) return COST.unfinished;
  if (typed.hasDigit) return Infinity;
  const typo = typoCost(typed.plain, word.plain);
  if (typo === COST.typoInLongWord) return typo;
  if (at > 0 && length >= LETTERS.withinWord) return COST.withinWord;
  if (length >= LETTERS.typo && isNearlyAnotherForm(typed, word)) {
    // It is a longer way round than a plain typo, so it loses a tie with one.
    return Math.min(typo, length < LETTERS.longWord ? COST.twoTypos : COST.typoInLongWord);
  }
  if (typo < Infinity || length < LETTERS.typoInUnfinished) return typo;
  return isNearlyTheStart(typed.plain, word.plain) ? COST.typoInUnfinished : Infinity;
}

/** @type {(typed: string, word: string) => boolean} */
function isNearlyTheStart(typed, word) {
  // A typo in the first letter leaves the second nearby. This spares nearly every word the full test.
  const second = word.indexOf(typed[1]);
  if (typed[0] !== word[0] && (second < 0 || second > 2)) return false;
  const ends = [typed.length - 1, typed.length, typed.length + 1];
  return ends.some((end) => typosBetween(typed, word.slice(0, end), 1) <= 1);
}

/**
 * For the forms that a stemmer misses, such as wolves for wolf, and for languages that have none.
 *
 * @type {(typed: Word, word: Word) => boolean}
 */
function isNearlyAnotherForm(typed, word) {
  const ending = typed.plain.length - word.plain.length;
  if (ending <= 0 || ending > LONGEST_ENDING || word.stem.length < LETTERS.typo) return false;
  return typed.plain.startsWith(word.plain) || typosBetween(typed.stem, word.stem, 1) <= 1;
}
