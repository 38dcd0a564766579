// The layers that are mostly text: files, console and client.

import { make } from "../dom.js";
import { facts, field, fieldsOf, heading, live, moveFacts, table } from "./parts.js";

/** @returns {import("./parts.js").Panel} */
export function filesPanel() {
  let wanted = "";
  const stack = live((/** @type {inspect_FilesState} */ s) => [
    make("ol", { className: "stack" }, ...(s.Path ?? []).map((place, depth) =>
      make("li", {}, make("code", {}, place), ...(s.Lookups ?? []).filter((file) => file.Held?.[depth]).map((file) =>
        make(file.Held?.indexOf(true) === depth ? "mark" : "s", {}, file.Name))))),
    make("p", { className: "quiet" }, "A name that is struck out is hidden by one higher up. ",
      ...(s.Lookups ?? []).filter((file) => !file.Held?.includes(true)).map((file) => `${file.Name} is nowhere. `)),
  ]);
  return {
    nodes: [heading("The search path, first to last"), stack.element, field("A file to look for", "progs/player.mdl", "Look up", (name) => (wanted = name))],
    refresh: async () => stack.show(await temblor.state.files(wanted)),
  };
}

/** @returns {import("./parts.js").Panel} */
export function consolePanel() {
  const state = live((/** @type {inspect_ConsoleState} */ s) => [
    facts({ commands: s.Commands, variables: s.Variables, "not at their default": s.Changed?.length ?? 0 }),
    heading("Lately run"), table(["Frame", "Line"], s.Ran?.toReversed() ?? null, (c) => [String(c.Frame), c.Line]),
    heading("Lately printed"), make("pre", {}, (s.Printed ?? []).join("\n")),
    heading("Changed variables"), table(["Name", "Now", "Default"], s.Changed, (v) => [v.Name, v.Value, v.Default]),
  ]);
  return {
    nodes: [field("A console command", "sv_gravity 200", "Run", temblor.run), state.element],
    refresh: async () => state.show(await temblor.state.console()),
  };
}

/** @returns {import("./parts.js").Panel} */
export function clientPanel() {
  const opened = new Set(["time", "clientdata", "entity 1"]);
  const sent = live((/** @type {protocol_Move} */ move) => [moveFacts(move)]);
  const heard = live((/** @type {Omit<inspect_ClientState, "Sent">} */ s) => [
    facts({ protocol: s.Protocol, commands: s.Heard?.length ?? 0, bytes: s.Bytes }),
    ...(s.Heard ?? []).slice(0, 80).map((m) => {
      // It opens on the press: by the release, the next message may have taken its place.
      const flip = (/** @type {Event} */ event) => {
        event.preventDefault();
        if (event instanceof MouseEvent && event.type === "click" && event.detail > 0) return;
        if (!opened.delete(m.Name)) opened.add(m.Name);
        details.open = opened.has(m.Name);
      };
      const summary = make("summary", { id: "message " + m.Name, onpointerdown: flip, onclick: flip }, make("b", {}, m.Name), make("code", {}, m.Hex));
      const details = make("details", { className: "message", open: opened.has(m.Name) }, summary, make("p", {}, fieldsOf(m)));
      return details;
    }),
  ]);
  return {
    nodes: [heading("The move that went up"), sent.element, heading("What came down"), heard.element],
    async refresh() {
      const { Sent, ...rest } = await temblor.state.client();
      sent.show(Sent);
      heard.show(rest);
    },
  };
}
