// Orders a game's search records by how well they answer a query.

/** @typedef {[title: string, aliases: string[], path: string, context: string, text: string]} SearchRecord */

const MIN_MISSPELT = 4;
const MAX_MISSPELT = 40;

/** Words alone: no case, accents or punctuation. @param {string} text */
export function simplify(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** @type {WeakMap<SearchRecord, {title: string, aliases: string[], names: string, all: string}>} */
const simplified = new WeakMap();

/** @param {SearchRecord} record */
function wordsOf(record) {
  let words = simplified.get(record);
  if (!words) {
    const title = simplify(record[0]);
    const aliases = record[1].map(simplify);
    const names = ` ${[title, ...aliases].join(" ")}`;
    words = { title, aliases, names, all: `${names} ${simplify(record[4])} ` };
    simplified.set(record, words);
  }
  return words;
}

/**
 * The records that match, best first: an exact name, then an alias, then names, then text. Each
 * word of the query may be the start of a longer one.
 *
 * @param {SearchRecord[]} records
 * @param {string} query
 */
export function rank(records, query) {
  const wanted = simplify(query);
  if (!wanted) return [];
  const starts = wanted.split(" ").map((word) => ` ${word}`);
  const found = [];
  for (const record of records) {
    const { title, aliases, names, all } = wordsOf(record);
    if (!starts.every((start) => all.includes(start))) continue;
    const tests = [
      record[0].toLowerCase() === query.trim().toLowerCase(),
      title === wanted,
      aliases.includes(wanted),
      title.startsWith(wanted),
      starts.every((start) => names.includes(start)),
      all.includes(` ${wanted} `),
      all.includes(` ${wanted}`),
      true,
    ];
    found.push({ record, tier: tests.indexOf(true) });
  }
  if (found.length) return found.sort((a, b) => a.tier - b.tier).map(({ record }) => record);
  return wanted.length < MIN_MISSPELT || wanted.length > MAX_MISSPELT
    ? []
    : records.filter(namedNearly(wanted));
}

/** A test for a name that is one slip of the thumb away. @param {string} wanted */
function namedNearly(wanted) {
  const slips = [...wanted].flatMap((letter, at, letters) => {
    const [before, after] = [letters.slice(0, at).join(""), letters.slice(at + 1)];
    const swapped = (after[0] ?? "") + letter + after.slice(1).join("");
    return [
      `${before}.?${after.join("")}`,
      `${before}.${letter}${after.join("")}`,
      before + swapped,
    ];
  });
  const pattern = new RegExp(` (?:${slips.join("|")})`, "u");
  return (/** @type {SearchRecord} */ record) => pattern.test(wordsOf(record).names);
}
