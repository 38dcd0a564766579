// One press of a key, followed from the keyboard to the screen.

import { make, reason } from "../dom.js";
import { facts, fieldsOf, moveFacts, table, vector } from "./parts.js";

/** @param {inspect_Journey} j */
function stages(j) {
  const stage = (/** @type {string} */ title, /** @type {string} */ text, /** @type {import("./parts.js").Child[]} */ ...rest) =>
    make("li", {}, make("h3", {}, title), make("p", {}, text), ...rest);
  return [
    stage("A command", "The key's binding went into the console's queue. The number after a button says which key holds it.", make("pre", {}, j.Commands?.join("\n") || "(the key is not bound)")),
    stage("A move", "The client turned the buttons that were down into one small message.", moveFacts(j.Move)),
    stage("QuakeC calls", "The server gave the player's logic its turn, before and after moving it.",
      make("pre", {}, (j.Calls ?? []).map((call) => "  ".repeat(Math.max(call.Depth - 1, 0)) + call.Name).join("\n")),
      table(["", "Before", "One tick later"], /** @type {const} */ (["Origin", "Velocity"]).slice(), (name) => [name.toLowerCase(), vector(j.Before[name], 1), vector(j.After[name], 1)])),
    stage("An entity update", "Then it told the client how things stand.", table(["Command", "Bytes", "Says"], j.Updates, (m) => [m.Name, String(m.Size), fieldsOf(m)])),
    stage("Pixels", "The picture before the press, and a sixth of a second into it.",
      make("p", { className: "pair" }, make("img", { src: j.First, alt: "Before" }), make("img", { src: j.Last, alt: "After" })),
      facts({ "pixels changed": `${(100 * j.PixelsChanged).toFixed(0)}%` })),
  ];
}

/** @returns {import("./parts.js").Panel} */
export function journeyPanel() {
  const result = make("ol", { className: "journey", ariaLive: "polite" });
  const follow = (/** @type {string} */ key) => temblor.follow(key).then(stages, (error) => [make("p", { className: "quiet" }, reason(error))]).then((nodes) => result.replaceChildren(...nodes));
  const buttons = Object.entries({ w: "W: walk", space: "Space: jump", mouse1: "Click: fire" }).map(([key, label]) => make("button", { id: "follow-" + key, onclick: () => follow(key) }, label));
  return { nodes: [make("p", { className: "row" }, ...buttons), result], refresh: async () => {} };
}
