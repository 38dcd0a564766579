// Pieces that the panels are made of.

import { make } from "../dom.js";

/** @typedef {Node | string} Child */

/** A panel's controls are made once. Its refresh is called a few times a second. @typedef {{nodes: Child[], refresh(): Promise<void>}} Panel */

/**
 * A part of a panel that is drawn again only when its value has changed.
 * @template T
 * @param {(value: T) => Child[]} draw
 */
export function live(draw) {
  const element = make("div");
  let shown = "";
  // While the control that the reader chose is away, another stands in for it.
  let [chosen, standIn] = ["", ""];
  return {
    element,
    show(/** @type {T} */ value) {
      const now = JSON.stringify(value);
      if (now === shown) return;
      shown = now;
      const focus = element.contains(document.activeElement) ? document.activeElement?.id : "";
      element.replaceChildren(...draw(value));
      if (!focus) return;
      if (focus !== standIn) chosen = focus;
      const next = document.getElementById(chosen) ?? element.querySelector("button");
      standIn = next?.id ?? "";
      next?.focus({ preventScroll: true });
    },
  };
}

/**
 * @template T
 * @param {string[]} headings
 * @param {T[] | null} rows
 * @param {(row: T, index: number) => Child[]} cells
 */
export function table(headings, rows, cells) {
  if (!rows?.length) return make("p", { className: "quiet" }, "None.");
  return make("table", {},
    make("thead", {}, make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)))),
    make("tbody", {}, ...rows.map((row, i) => make("tr", {}, ...cells(row, i).map((cell) => make("td", {}, cell))))));
}

/** @param {Record<string, string | number>} figures */
export const facts = (figures) =>
  make("dl", { className: "facts" }, ...Object.entries(figures).map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, String(value)))));

/** @param {string} text */
export const heading = (text) => make("h3", {}, text);

/** @param {number[]} v */
export const vector = (v, digits = 0) => v.map((n) => (Number(n.toFixed(digits)) + 0).toFixed(digits)).join(" ");

/**
 * A line to type in.
 * @param {string} label
 * @param {string} example
 * @param {string} verb
 * @param {(text: string) => void} enter
 */
export function field(label, example, verb, enter) {
  const input = make("input", { placeholder: example, ariaLabel: label, spellcheck: false, autocapitalize: "off" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    enter(input.value.trim() || example);
    input.value = "";
  };
  return make("form", { className: "row", onsubmit }, input, make("button", {}, verb));
}

/** @param {string} name */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name);

/**
 * @param {string} description
 * @param {number} width
 * @param {number} height
 * @param {(pen: CanvasRenderingContext2D) => void} paint
 * @param {[colour: string, meaning: string][]} key
 */
export function figure(description, width, height, paint, key) {
  const density = 2;
  const canvas = make("canvas", { width: density * width, height: density * height, role: "img", ariaLabel: description });
  const pen = canvas.getContext("2d");
  pen?.scale(density, density);
  if (pen) paint(pen);
  const entries = key.map(([name, meaning]) => {
    const swatch = make("i");
    swatch.style.background = colour(name);
    return make("span", {}, swatch, meaning);
  });
  return make("figure", {}, canvas, make("figcaption", {}, ...entries));
}

/** @param {protocol_Move} m */
export const moveFacts = (m) =>
  facts({ looking: vector(m.Angles.slice(0, 2)), "forward, side": vector([m.Forward, m.Side]), buttons: ["fire", "jump"].filter((_, bit) => (m.Buttons >> bit) & 1).join(", ") || "none" });

/**
 * Returns the fields of a message that are set, as "name value" pairs.
 * @param {inspect_Message} message
 */
export const fieldsOf = (message) =>
  Object.entries(/** @type {Record<string, number | string | boolean | number[]>} */ (JSON.parse(message.Fields) ?? {}))
    .filter(([, value]) => (Array.isArray(value) ? value.some(Boolean) : value))
    .map(([name, value]) => `${name} ${Array.isArray(value) ? `(${value.map((n) => Math.round(n * 10) / 10).join(" ")})` : JSON.stringify(typeof value === "number" ? Math.round(value * 100) / 100 : value)}`)
    .join(", ");
