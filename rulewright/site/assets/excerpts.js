// Shows why a search found something: its words, with those that matched marked.

import { make } from "./dom.js";
import { leastCost } from "./ranking.js";
import { isUnspaced, plain, WORD } from "./spelling.js";
import { COST, isGuess } from "./vocabulary.js";

/** @typedef {import("./vocabulary.js").Term} Term */

const EXCERPT = 180;
/** A phone shows two lines, and the match must be in them. A Chinese character is two letters wide. */
const LEAD_IN = 20;

/**
 * A title or an alias, marked.
 *
 * @param {string} name
 * @param {Term[]} terms
 * @param {import("./vocabulary.js").Vocabulary} vocabulary One that has learnt the name.
 * @param {boolean} mayGuess Whether to mark what the terms may be typos for.
 */
export function markedName(name, terms, vocabulary, mayGuess) {
  return marked(name, spansIn(name, vocabulary.add(name), terms, mayGuess), 0, name.length);
}

/**
 * A few lines of the text, marked. They are from around the match or, if a name matched, from the
 * start, which says what the thing is.
 *
 * @param {import("./ranking.js").Match<import("./search-index.js").Findable>} match
 */
export function excerpt(match) {
  const { item, words, terms, isGuess } = match;
  const { text } = item;
  const at = match.name ? -1 : (match.at ?? -1);
  const spans = spansIn(text, words, terms, isGuess, at);
  const start = spans.find((span) => span.place === at)?.from ?? 0;
  let from = start < 2 * LEAD_IN ? 0 : start - LEAD_IN;
  if (from) from += text.slice(from, start).indexOf(" ") + 1;
  // The cut must not fall between the halves of a character, or before an accent.
  if (/^[\p{Surrogate}\p{M}]/u.test(text.slice(from, from + 2))) from = start;
  const to = from + EXCERPT;
  return [from ? "… " : "", ...marked(text, spans, from, to), to < text.length ? "…" : ""];
}

/** @typedef {{from: number, to: number, place: number}} Span `place` counts words, not letters. */

/**
 * What to mark in a text, as far as an excerpt from the word at `around` could reach.
 *
 * @param {string} text
 * @param {Uint32Array} words The numbers of its words.
 * @param {Term[]} terms
 * @param {boolean} mayGuess
 * @returns {Span[]} In order.
 */
function spansIn(text, words, terms, mayGuess, around = 0) {
  const limits = terms.map((term) => leastCost(term, words) + COST.withinSentence);
  const spans = [];
  let place = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (place > around + EXCERPT) break;
    for (const [at, term] of terms.entries()) {
      const cost = term.costs[words[place]];
      if (cost >= limits[at] || (isGuess(cost) && !mayGuess)) continue;
      const [from, to] = isUnspaced(word) ? within(word, term.plain) : [0, word.length];
      spans.push({ from: index + from, to: index + to, place });
    }
    place++;
  }
  return spans.sort((one, other) => one.from - other.from);
}

/** Where in an unspaced run some plain letters start and end. @type {(run: string, wanted: string) => number[]} */
function within(run, wanted) {
  const start = plain(run).indexOf(wanted);
  let [from, to, passed] = [0, 0, 0];
  // A letter is kept with its marks, which can't be drawn apart from it.
  for (const letter of run.match(/.\p{M}*/gu) ?? []) {
    if (passed >= start + wanted.length) break;
    passed += plain(letter).length;
    to += letter.length;
    if (passed <= start) from = to;
  }
  return [from, to];
}

/** @type {(text: string, spans: Span[], from: number, to: number) => (Node | string)[]} */
function marked(text, spans, from, to) {
  const parts = [];
  let reached = from;
  for (const span of spans) {
    if (span.from < reached || span.from >= to) continue;
    parts.push(text.slice(reached, span.from), make("mark", {}, text.slice(span.from, span.to)));
    reached = span.to;
  }
  return [...parts, text.slice(reached, to)];
}
