// Reads and writes the forms that the classes in rules_core/fields/ make.

import { all, make, on, one } from "./dom.js";

/** @typedef {string | boolean | string[] | object[]} Typed */

/** The fields directly in a form or in one entry of a list. @param {Element} holder */
export function fieldsIn(holder) {
  const own = all(holder, "[data-field]").filter(
    (field) => field.closest("form, .rw-entry") === holder,
  );
  return new Map(own.map((field) => [field.dataset.field ?? "", field]));
}

/**
 * @param {HTMLElement} field
 * @returns {HTMLInputElement[]}
 */
const controls = (field) => all(field, "input, select");

/**
 * @param {HTMLElement} field
 * @returns {Typed}
 */
export function readField(field) {
  switch (field.dataset.type) {
    case "conditions":
      return controls(field).flatMap((box) => (box.checked ? [box.value] : []));
    case "list":
      return all(field, ".rw-entry").map((entry) =>
        Object.fromEntries([...fieldsIn(entry)].map(([name, each]) => [name, readField(each)])),
      );
    default:
      return readControl(controls(field)[0]);
  }
}

/** @param {HTMLInputElement} control */
export function readControl(control) {
  if (control.type === "checkbox") return control.checked;
  // A number box hides text that is no number, and that must not pass for an empty one.
  return control.validity.badInput ? "?" : control.value;
}

/**
 * @param {HTMLElement} field
 * @param {any} value
 */
export function writeField(field, value) {
  const [control] = controls(field);
  switch (field.dataset.type) {
    case "conditions":
      for (const box of controls(field)) box.checked = value.includes(box.value);
      break;
    case "list":
      one(field, ".rw-entries").replaceChildren();
      for (const entry of value) {
        for (const [name, each] of fieldsIn(addEntry(field))) {
          if (entry?.[name] !== undefined) writeField(each, entry[name]);
        }
      }
      break;
    case "flag":
      control.checked = value === true || value === "true";
      break;
    default:
      control.value = String(value ?? "");
  }
}

/** A value as a link holds it. @param {Typed} value */
export function toText(value) {
  return Array.isArray(value) && typeof value[0] === "object" ? JSON.stringify(value) : `${value}`;
}

/**
 * Whether two values would fill a field in the same way.
 *
 * @param {any} first
 * @param {any} second
 */
export function isSame(first, second) {
  /** @type {(value: any) => any} */
  const asShown = (value) => {
    if (Array.isArray(value))
      return typeof value[0] === "string" ? [...value].sort() : value.map(asShown);
    if (value && typeof value === "object") return Object.values(value).map(asShown);
    return String(value ?? "");
  };
  return JSON.stringify(asShown(first)) === JSON.stringify(asShown(second));
}

/**
 * Puts a link's text into a field, and gives what to ask Python about. That is the text itself
 * where it can be, so that a wrong value is refused, not quietly dropped.
 *
 * @param {HTMLElement} field
 * @param {string} text
 */
export function fromText(field, text) {
  if (field.dataset.type !== "list") {
    writeField(field, field.dataset.type === "conditions" ? text.split(",") : text);
    return text;
  }
  try {
    writeField(field, JSON.parse(text || "[]"));
    return readField(field);
  } catch {
    return text;
  }
}

/** @param {HTMLElement} list */
function addEntry(list) {
  /** @type {HTMLTemplateElement} */
  const template = one(list, "template");
  const entries = one(list, ".rw-entries");
  return entries.appendChild(one(document.importNode(template.content, true), ".rw-entry"));
}

/**
 * The field that Python calls `name`, or `list.place.name`.
 *
 * @param {HTMLFormElement} form
 * @param {string} path
 */
export function findField(form, path) {
  if (path === "dice") return form.querySelector("[data-dice]");
  const [name, place, inner] = path.split(".");
  const field = fieldsIn(form).get(name);
  const entry = field && inner && all(field, ".rw-entry")[Number(place)];
  return entry ? fieldsIn(entry).get(inner) : field;
}

/**
 * Hides the fields that count for nothing, and shows the rest.
 *
 * @param {HTMLFormElement} form
 * @param {string[]} paths
 */
export function showIdle(form, paths) {
  const idle = paths.map((path) => findField(form, path));
  for (const field of all(form, "[data-field]")) field.hidden = idle.includes(field);
}

let problems = 0;

/**
 * Shows a refusal at its field, or else in `within`'s own place for one.
 * An empty message clears it.
 *
 * @param {HTMLElement} within
 * @param {string} [message]
 * @param {Element | null} [field]
 */
export function showProblem(within, message, field) {
  clearProblems(within);
  if (message) addProblem(field ?? one(within, ".rw-problem"), message);
}

/** @param {HTMLElement} within */
export function clearProblems(within) {
  for (const old of all(within, ".rw-error")) old.remove();
  for (const control of all(within, "[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/**
 * @param {Element} field It is brought into sight, so that it can be corrected.
 * @param {string} message
 */
export function addProblem(field, message) {
  const id = `problem-${++problems}`;
  field.append(make("p", { class: "rw-error", role: "alert", id }, message));
  field.removeAttribute("hidden");
  field.closest("details")?.setAttribute("open", "");
  const control = field.querySelector("input, select");
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", id);
}

/** @param {Element} changed */
function announce(changed) {
  for (const type of ["input", "change"]) changed.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * Where an empty box stands among the numbers: at its suggestion, just below a lowest value that is
 * not negative, or else at 0. So a step away from empty and a step back leave it empty.
 *
 * @param {HTMLInputElement} box
 */
function placeOfEmpty(box) {
  const suggestion = Number.parseInt(box.placeholder.replace("−", "-"), 10);
  if (!Number.isNaN(suggestion)) return suggestion;
  return box.min !== "" && Number(box.min) >= 0 ? Number(box.min) - 1 : 0;
}

on(document, "click", "[data-step]", (step) => {
  const field = step.closest(".rw-field") ?? step;
  /** @type {HTMLInputElement} */
  const box = one(field, "input");
  const by = Number(step.dataset.step);
  const empty = placeOfEmpty(box);
  const isOptional = field.hasAttribute("data-optional");
  const from = box.value === "" && isOptional ? empty : Number(box.value);
  const staysBelow = box.value === "" && box.min !== "" && from + by < Number(box.min);
  if (isOptional && (from + by === empty || staysBelow)) {
    box.value = "";
  } else {
    box.value = String(from);
    box.stepUp(by);
  }
  announce(box);
});

on(document, "click", "[data-add-entry], [data-remove-entry]", (control) => {
  const list = /** @type {HTMLElement} */ (control.closest("[data-type=list]"));
  if (control.matches("[data-add-entry]")) addEntry(list);
  else control.closest(".rw-entry")?.remove();
  one(list, "[data-add-entry]").focus();
  announce(list);
});
