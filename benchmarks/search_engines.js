// Each search that benchmarks/search.py compares, as a browser runs it. Given its settings, each
// gives a function from a query to the number of the page that it puts first.

const fetchJson = async (address) => (await fetch(address)).json();
const numberIn = (address) => (address ? Number(address.match(/page-(\d+)/)[1]) : null);

export async function Rulewright() {
  const { best, Index } = await import("/assets/ranking.js");
  const { stemmer } = await import("/assets/vendor/stemmers/en.js");
  const index = new Index({ tag: "en", stem: stemmer });
  for (const record of await fetchJson("/book/records.json")) index.add(record);
  return (query) => best(index.matches(query))[0]?.item.page;
}

export async function Material({ worker: address, ...settings }) {
  const { config, docs } = await fetchJson("/book/material/search/search_index.json");
  const worker = new Worker(address);
  const ask = (type, data) =>
    new Promise((done) => {
      worker.onmessage = (reply) => done(reply.data.data);
      worker.postMessage({ type, data });
    });
  const [SETUP, QUERY] = [0, 2];
  await ask(SETUP, { config: { ...config, ...settings }, docs, options: {} });
  return async (query) => numberIn((await ask(QUERY, query)).items[0]?.[0].location);
}

export async function Pagefind(ranking) {
  const pagefind = await import("/book/pagefind/pagefind.js");
  await pagefind.options({ ranking });
  return async (query) => {
    const [first] = (await pagefind.search(query)).results;
    return numberIn((await first?.data())?.url);
  };
}

/** It has our records and our stemmer, as it would if it were in the product. */
export async function MiniSearch(searchOptions) {
  const { default: Library } = await import("/modules/minisearch/dist/es/index.js");
  const { stemmer } = await import("/assets/vendor/stemmers/en.js");
  const stems = new Map();
  const index = new Library({
    fields: ["title", "aliases", "text"],
    storeFields: ["page"],
    processTerm: (word) => stems.getOrInsertComputed(word.toLowerCase(), stemmer),
    searchOptions,
  });
  index.addAll((await fetchJson("/book/records.json")).map((record, id) => ({ id, ...record })));
  return (query) => index.search(query)[0]?.page;
}
