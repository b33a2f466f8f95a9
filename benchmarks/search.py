"""How often search puts the right page first, beside Material's, Pagefind and MiniSearch, and how
long it takes on a slow phone.

    python -m benchmarks.search CORPUS_FOLDER [SEED]

All four get the same pages and the same queries, in Chromium. Each peer is tried with several
settings, and is scored by whichever does best on that book. With no seed, one is drawn and printed.
"""

import gzip
import json
import subprocess
import sys
from html import escape
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.corpus import convert_cairn, convert_srd, published
from benchmarks.search_queries import Page, plant_aliases, queries_for
from benchmarks.timing import print_table
from rulewright.site.build import build
from rulewright.site.bundle import MATERIAL
from rulewright.site.search import search_records
from tests.browser.serving import PHONE, ROOT, Server
from tests.chromium import launch_options

SLOWDOWN = 4
VISITS = 5
TYPED = ("fireball", "opportunity attacks", "the target must succeed", "gelatinus cube")

[WORKER] = (MATERIAL / "assets" / "javascripts" / "workers").glob("search.*.js")
_MATERIAL = {"worker": f"/book/material/{WORKER.relative_to(MATERIAL).as_posix()}"}
_NAMES_ALIKE = {"title": {"boost": 1e3}, "tags": {"boost": 1e3}, "text": {"boost": 1}}
_NAMES_A_LITTLE = {"title": {"boost": 10}, "tags": {"boost": 10}, "text": {"boost": 1}}
_FORGIVING = {"prefix": True, "fuzzy": 0.2, "combineWith": "AND"}
SETTINGS = {
    "Rulewright": [{}],
    "Material": [
        _MATERIAL,
        _MATERIAL | {"fields": _NAMES_ALIKE},
        _MATERIAL | {"fields": _NAMES_ALIKE, "pipeline": ["stemmer", "stopWordFilter", "trimmer"]},
        _MATERIAL | {"fields": _NAMES_A_LITTLE, "pipeline": ["stemmer", "trimmer"]},
    ],
    "Pagefind": [
        {},
        {"metaWeights": {"title": 5, "aliases": 5}},
        {"metaWeights": {"title": 20, "aliases": 20}, "pageLength": 1},
        {"metaWeights": {"title": 5, "aliases": 5}, "termFrequency": 0.3},
    ],
    "MiniSearch": [
        _FORGIVING | {"boost": {"title": boost, "aliases": boost}} | more
        for boost in (3, 20)
        for more in ({}, {"fuzzy": 2, "weights": {"fuzzy": 0.2, "prefix": 0.4}})
    ],
}

ASK = """async ([engine, settings, queries]) => {
  const first = await (await import("/benchmarks/search_engines.js"))[engine](settings);
  const answers = [];
  for (const query of queries) answers.push(await first(query));
  return answers;
}"""
# Types at once, and then a letter at a time. Each wait ends when the results are laid out.
TYPE = """async (queries) => {
  const type = (text) => new Promise((done) => {
    const box = document.querySelector(".rw-search input");
    const observer = new MutationObserver(() => {
      if (!document.querySelector(".rw-search [role=status]").textContent) return;
      observer.disconnect();
      document.body.offsetHeight;
      done(performance.now());
    });
    observer.observe(document.querySelector(".rw-search"), { subtree: true, childList: true });
    box.value = text;
    box.dispatchEvent(new Event("input"));
  });
  const opened = performance.now();
  document.querySelector("[data-search]").click();
  const waits = [(await type("prone")) - opened];
  for (const query of queries) {
    for (let length = 1; length <= query.length; length++) {
      await new Promise((done) => setTimeout(done, 60));
      const start = performance.now();
      waits.push((await type(query.slice(0, length))) - start);
    }
  }
  return waits;
}"""


def read_book(project):
    """A book's pages, and our index's records with the number of each one's page.

    A glossary's entry counts as a page, so the peers are not asked to find it within one.
    """
    [book] = published(project)[0].games
    entries = {entry.address for entry in book.entries}
    pages, numbers, records = [], {}, []
    for record in search_records(book):
        path = record.address if record.address in entries else record.address.partition("#")[0]
        aliases = list(record.aliases)
        if path in numbers:
            pages[numbers[path]].sections.append((record.title, record.text))
        else:
            numbers[path] = len(pages)
            pages.append(Page(record.title, aliases, record.text))
        # The page and its record share one list of aliases, so both get any that is planted.
        records.append(record._asdict() | {"aliases": aliases, "page": numbers[path]})
    return pages, records


def index_for_peers(pages, folder):
    """Has Material and Pagefind each index the pages, with aliases as tags and as metadata."""
    for name in ("docs", "html", "theme"):
        (folder / name).mkdir(parents=True)
    for number, page in enumerate(pages):
        html = f"<h1>{escape(page.title)}</h1>\n<p>{escape(page.text)}</p>\n" + "".join(
            f'<h2 id="s{at}">{escape(heading)}</h2>\n<p>{escape(text)}</p>\n'
            for at, (heading, text) in enumerate(page.sections)
        )
        front_matter = json.dumps({"title": page.title, "tags": page.aliases})
        aliases = f'<p data-pagefind-meta="aliases">{escape(", ".join(page.aliases))}</p>'
        for name, text in {
            f"docs/page-{number}.md": f"---\n{front_matter}\n---\n{html}",
            f"html/page-{number}.html": f'<html lang="en"><body>{html}{aliases}</body></html>',
        }.items():
            (folder / name).write_text(text, encoding="utf-8")
    # Only its index is wanted, and that is made before the theme frames a page.
    (folder / "theme" / "main.html").write_text("{{ page.title }}")
    theme = {"name": "material", "custom_dir": "theme"}
    settings = {"site_name": "Book", "site_dir": "material", "theme": theme, "plugins": ["search"]}
    (folder / "mkdocs.yml").write_text(json.dumps(settings))
    for command in (
        [sys.executable, "-m", "mkdocs", "build", "--quiet"],
        [ROOT / "node_modules/.bin/pagefind", "--site", "html", "--output-path", "pagefind"],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def answers(browser, folder, queries):
    """For each search at its best settings, whether it put the right page first for each query."""
    folders = {
        "/book/": folder,
        "/assets/": ROOT / "rulewright" / "site" / "assets",
        "/modules/": ROOT / "node_modules",
        "/benchmarks/": ROOT / "benchmarks",
    }
    with Server(folders) as server, browser.new_page() as tab:

        def rights(engine, settings):
            tab.goto(f"{server.origin}/book/html/page-0.html")
            firsts = tab.evaluate(ASK, [engine, settings, [query.typed for query in queries]])
            return [first in query.right for first, query in zip(firsts, queries, strict=True)]

        return {
            engine: max((rights(engine, each) for each in settings), key=sum)
            for engine, settings in SETTINGS.items()
        }


def compare(browser, title, project, seed):
    pages, records = read_book(project)
    random = Random(seed)
    plant_aliases(pages, random)
    queries = queries_for(pages, random)
    folder = project / "peers"
    index_for_peers(pages, folder)
    (folder / "records.json").write_text(json.dumps(records))
    found = answers(browser, folder, queries)

    def row(label, kinds):
        asked = [at for at, query in enumerate(queries) if query.kind in kinds]
        shares = (sum(rights[at] for at in asked) / len(asked) for rights in found.values())
        return [label, str(len(asked)), *(f"{share:.1%}" for share in shares)]

    kinds = list(dict.fromkeys(query.kind for query in queries))
    misses = ["Misses", "", *(str(rights.count(False)) for rights in found.values())]
    rows = [*(row(kind, [kind]) for kind in kinds), row("All", kinds), misses]
    print_table([f"{title}, {len(pages)} pages", "Queries", *found], rows)
    missed = [query for query, right in zip(queries, found["Rulewright"], strict=True) if not right]
    meant = (f"{query.typed} ({pages[min(query.right)].title})" for query in missed)
    print(f"\nRulewright missed: {', '.join(meant) or 'none'}.\n")


def time_typing(browser, site):
    """The waits in the SRD's own search box. A tab's first includes fetching the index."""
    visits = []
    with Server({"/site/": site}) as server:
        for _ in range(VISITS):
            with browser.new_page(**PHONE, service_workers="block") as tab:
                tab.goto(f"{server.origin}/site/srd/combat/cover/", wait_until="networkidle")
                session = tab.context.new_cdp_session(tab)
                session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
                visits.append(tab.evaluate(TYPE, TYPED))
    firsts = [waits[0] for waits in visits]
    # Each keystroke's best time over the visits is the one least disturbed by other programs.
    keys = [min(times) for times in zip(*visits, strict=True)][1:]
    index = (site / "srd" / "search.json").read_bytes()
    rows = {
        "The index": f"{len(index) / 1000:,.0f} kB",
        "The index, gzipped": f"{len(gzip.compress(index)) / 1000:,.0f} kB",
        "From opening search to the first result": f"{min(firsts):.0f} ms",
        "A keystroke, median": f"{median(keys):.0f} ms",
        "A keystroke, 95th percentile": f"{quantiles(keys, n=20)[-1]:.0f} ms",
    }
    print_table([f"The SRD, {SLOWDOWN} times slower", "Measured"], rows.items())


def processor_times(browser, site):
    """The same typing at full speed, in the page's own CPU time and not the clock's."""
    with (
        Server({"/site/": site}) as server,
        browser.new_page(**PHONE, service_workers="block") as tab,
    ):
        tab.goto(f"{server.origin}/site/srd/combat/cover/", wait_until="networkidle")
        session = tab.context.new_cdp_session(tab)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def used():
            metrics = session.send("Performance.getMetrics")["metrics"]
            return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        start = used()
        tab.evaluate(TYPE, [])
        opened = used()
        keys = len(tab.evaluate(TYPE, TYPED))
        rows = {
            "From opening search to the first result": f"{opened - start:.0f} ms",
            "A keystroke, mean": f"{(used() - opened) / keys:.0f} ms",
        }
    print_table(["The SRD, at full speed", "CPU time"], rows.items())


def main(corpus, seed, scratch):
    print(f"Seed {seed}\n")
    srd = convert_srd(corpus, scratch / "srd")
    with (srd / "docs" / "srd" / "game.yml").open("a") as settings:
        settings.write("print: {pdfs: []}\n")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        compare(browser, "Cairn", convert_cairn(corpus, scratch / "cairn"), seed)
        compare(browser, "The SRD", srd, seed)
        site = build(srd)
        time_typing(browser, site)
        print()
        processor_times(browser, site)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        seed = int(sys.argv[2]) if sys.argv[2:] else Random().randrange(10**6)
        main(sys.argv[1], seed, Path(scratch))
