// Splits text into words, and says how alike two spellings are, in any script.

const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"];
// The mark for a long vowel is in neither of the Japanese scripts that use it.
const UNSPACED = `${UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join("")}ーｰ`;
const WITHIN_WORDS = "\\p{M}\\p{Join_Control}\\u00ad";
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const KATAKANA = /[ァ-ヶ]/g;
const KATAKANA_TO_HIRAGANA = "あ".charCodeAt(0) - "ア".charCodeAt(0);

/** A word or, in a script that has no spaces, all that runs on up to the next punctuation. */
export const WORD = new RegExp(
  `[${UNSPACED}][${UNSPACED}\\p{M}]*|(?:[^\\P{L}${UNSPACED}]|\\p{N})` +
    `(?:[^\\P{L}${UNSPACED}]|[\\p{N}${WITHIN_WORDS}])*`,
  "gu",
);

/** Whether a match of `WORD` may be several words. @param {string} word */
export function isUnspaced(word) {
  return STARTS_UNSPACED.test(word);
}

/** The words of an unspaced run, or the run whole in a browser too old to tell. @param {string} run */
export function segment(run) {
  if (!Intl.Segmenter) return [run];
  const segments = new Intl.Segmenter(undefined, { granularity: "word" }).segment(run);
  return [...segments].map((each) => each.segment);
}

/** @type {Map<string, string>} */
const plainLetters = new Map();
/** @type {Intl.Collator | undefined} */
let collator;

/**
 * Text as someone would type it in a hurry: no capitals, accents or ligatures. Marks that are a
 * word's own vowels, as in Hindi, are kept.
 *
 * @param {string} text
 */
export function plain(text) {
  const spelt = text.replace(/[^ -~]/gu, (letter) => {
    if (!plainLetters.has(letter)) plainLetters.set(letter, plainLetter(letter));
    return plainLetters.get(letter) ?? letter;
  });
  return spelt.toLowerCase();
}

/** The collator knows which marks are accents, and that œ is oe. @param {string} letter */
function plainLetter(letter) {
  collator ??= new Intl.Collator("en", { sensitivity: "base" });
  const { compare } = collator;
  const parts = [...letter.normalize("NFKD")].filter((part) => compare(`a${part}`, "a") !== 0);
  // Going by way of the capital joins the two Greek sigmas, and the two Turkish letters i.
  const bare = parts.join("").toUpperCase().toLowerCase();
  if (!/^\p{sc=Latin}$/u.test(bare)) {
    // A Japanese keyboard writes hiragana first, whichever the word is printed in.
    return bare.replace(KATAKANA, (kana) =>
      String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA),
    );
  }
  const alphabet = [..."abcdefghijklmnopqrstuvwxyz"];
  const spellings = alphabet.flatMap((first) => [first, ...alphabet.map((next) => first + next)]);
  return spellings.find((spelling) => compare(spelling, bare) === 0) ?? bare;
}

/**
 * How many letters must be added, dropped, changed or swapped with the next to turn `typed` into
 * `word`. Infinity if that is more than `most`.
 *
 * @param {string} typed
 * @param {string} word
 * @param {number} most
 * @param {number} [inTyped] How many letters of each are already accounted for.
 * @param {number} [inWord]
 * @returns {number}
 */
export function typosBetween(typed, word, most, inTyped = 0, inWord = 0) {
  if (Math.abs(typed.length - inTyped - (word.length - inWord)) > most) return Infinity;
  while (inTyped < typed.length && typed[inTyped] === word[inWord]) {
    inTyped++;
    inWord++;
  }
  if (inTyped === typed.length && inWord === word.length) return 0;
  if (most === 0) return Infinity;
  const isSwap = typed[inTyped] === word[inWord + 1] && typed[inTyped + 1] === word[inWord];
  const changed = typosBetween(typed, word, most - 1, inTyped + 1, inWord + 1);
  const added = typosBetween(typed, word, most - 1, inTyped + 1, inWord);
  const dropped = typosBetween(typed, word, most - 1, inTyped, inWord + 1);
  const swapped = isSwap ? typosBetween(typed, word, most - 1, inTyped + 2, inWord + 2) : Infinity;
  return 1 + Math.min(changed, added, dropped, swapped);
}
