// For a site that is opened from a folder, with no server. It says what needs a server, and leaves
// no control that does nothing. It is a classic script, as few browsers load modules from a disk.

if (location.protocol === "file:") {
  const { words } = JSON.parse(document.getElementById("rw-page")?.dataset.settings ?? "");
  // The mark keeps an English full stop in its place among text that runs from the right.
  const mark = document.body.dir === "rtl" ? "\u200e" : "";
  const phrase = (/** @type {string} */ text) => words[text] ?? text + mark;
  const all = (/** @type {string} */ selector) => document.querySelectorAll(selector);

  // The stylesheet hides the buttons and the filters.
  document.documentElement.setAttribute("data-from-disk", "");
  // Inputs stay in sight, as they say what a calculator's first answer is for.
  for (const input of all(".rw-panel :is(input, select), [data-switch]")) {
    input.setAttribute("disabled", "");
  }
  for (const dice of all(".rw-dice")) dice.replaceWith(...dice.childNodes);

  for (const status of all(".rw-panel rules-status")) {
    status.textContent = phrase("To change this answer, open the site from a web server.");
  }
  for (const tool of all("rules-party, rules-pins")) {
    tool.textContent = phrase("To use this page, open the site from a web server.");
  }
  for (const foot of all("rules-offline")) {
    foot.textContent = phrase("Search, pins, filters and calculators need a web server.");
  }
}
