// What some browsers add, and Material's script where a project loads it.

interface Window {
  document$?: { next(document: Document): void };
  location$?: { next(url: URL): void };
}

interface Navigator {
  connection?: { saveData?: boolean };
}
