// The QuakeC layer: a face for the debugger that editors also use.

import { make, notify, reason, report } from "../dom.js";
import { field, heading, live, table } from "./parts.js";

/** @type {Promise<unknown> | undefined} */
let sourceGiven;

/** The built-in game's source is fetched only now. For any other game the engine shows disassembly. */
const giveSource = () => (sourceGiven ??= fetch("logic.json").then(async (response) => response.ok && temblor.ask("useSource", await response.text())).catch((error) => notify(reason(error))));

/** @returns {import("./parts.js").Panel} */
export function logicPanel() {
  const watches = new Set(["time"]);
  let [level, frame, place] = ["", 0, { File: "", Line: 0 }];
  let [lastStop, scrolledTo] = ["", ""];
  /** What held the listing when it was last seen. It loses its place when it is moved or hidden. @type {HTMLElement | null} */
  let seenIn = null;
  let text = { file: "", lines: /** @type {string[]} */ ([]) };

  const functions = make("select", { id: "function", ariaLabel: "Show a function", onchange: () => (place = JSON.parse(functions.value)) });
  const go = (/** @type {string} */ how, /** @type {string} */ label) => make("button", { id: "go-" + how, onclick: () => report(temblor.ask("go", how)) }, label);
  const controls = live((/** @type {string} */ stop) => [
    make("p", { className: "row" },
      ...(stop ? [go("continue", "Continue"), go("over", "Next line"), go("into", "Step in"), go("out", "Step out")] : [go("pause", "Pause the logic")]),
      make("span", { className: stop ? "stopped" : "quiet", role: "status" }, stop ? `Stopped: ${stop}` : "Running")),
  ]);

  const code = live((/** @type {{file: string, current: number, marks: [number, number][]}} */ { file, current, marks }) => [
    make("ol", {}, ...text.lines.map((source, i) => {
      const id = new Map(marks).get(i + 1);
      const onclick = () => report(id === undefined ? temblor.ask("break", { File: file, Line: i + 1 }) : temblor.ask("clear", id));
      const number = make("button", { id: `line-${i + 1}`, ariaLabel: `Breakpoint at line ${i + 1}`, ariaPressed: String(id !== undefined), tabIndex: i + 1 === place.Line ? 0 : -1, onclick }, String(i + 1));
      return make("li", { className: i + 1 === current ? "current" : "" }, number, make("code", {}, source));
    })),
  ]);
  code.element.className = "code";
  code.element.onkeydown = (event) => {
    const line = Number(document.activeElement?.id.replace("line-", "")) + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN);
    const next = document.getElementById(`line-${line}`);
    if (next) (event.preventDefault(), next.focus());
  };
  const caption = live((/** @type {string} */ file) => [make("small", {}, file)]);

  const stopped = live((/** @type {Pick<inspect_LogicState, "Stack" | "Variables"> & {frame: number}} */ s) => !s.Stack ? [] : [
    heading("Variables"), table(["Name", "Value"], s.Variables, (v) => [v.Name, v.Value]),
    heading("Calls, innermost first"),
    table(["Function", "At"], s.Stack, (f, i) => [make("button", { id: `frame-${i}`, className: "link", ariaPressed: String(i === s.frame), onclick: () => (frame = i) }, f.Function), `${f.File}:${f.Line}`]),
  ]);
  const watched = live((/** @type {inspect_Variable[] | null} */ values) => [
    table(["Expression", "Value", ""], values, (v, i) => [v.Name, v.Value, make("button", { id: `unwatch-${i}`, className: "link", ariaLabel: `Stop watching ${v.Name}`, onpointerdown: () => watches.delete(v.Name), onclick: () => watches.delete(v.Name) }, "×")]),
  ]);
  const breakpoints = live((/** @type {inspect_Breakpoint[] | null} */ all) => [
    table(["At", "Hits", ""], all, (b) => [b.Problem || `${b.At.File}:${b.At.Line}`, String(b.Hits), make("button", { id: `clear-${b.ID}`, className: "link", ariaLabel: "Remove the breakpoint", onclick: () => report(temblor.ask("clear", b.ID)) }, "×")]),
  ]);

  async function listFunctions() {
    const all = ((await temblor.ask("functions", null)) ?? []).filter((f) => f.Builtin < 0 && f.File && f.Line > 0).sort((a, b) => a.Name.localeCompare(b.Name));
    const first = all.find((f) => /jump$/i.test(f.Name) && /player/i.test(f.Name)) ?? all.find((f) => f.Name === "PlayerPreThink") ?? all[0];
    functions.replaceChildren(...all.map((f) => new Option(f.Name, JSON.stringify({ File: f.File, Line: f.Line }), false, f === first)));
    [place, text] = [first ?? place, { file: "", lines: [] }];
  }

  return {
    nodes: [controls.element, make("p", { className: "row" }, functions), caption.element, code.element, stopped.element,
      heading("Watches"), watched.element, field("An expression to watch", "self.health", "Watch", (expression) => watches.add(expression)),
      heading("Breakpoints"), breakpoints.element],
    async refresh() {
      await giveSource();
      const s = await temblor.state.logic([...watches], frame);
      const { Level } = await temblor.state.frame();
      if (Level !== level) await listFunctions().then(() => (level = Level));
      const at = s.Stack?.[frame];
      if (!at) frame = 0;
      const stop = JSON.stringify(at ?? null);
      if (at && stop !== lastStop) place = at;
      lastStop = stop;
      const { File: file, Line: line } = place;
      if (file !== text.file) text = { file, lines: (await temblor.ask("source", file).catch(reason)).split("\n") };

      controls.show(s.Stop);
      caption.show(file);
      code.show({ file, current: at?.File === file ? at.Line : -line, marks: (s.Breakpoints ?? []).filter((b) => b.At.File === file).map((b) => [b.At.Line, b.ID]) });
      if (seenIn !== (seenIn = code.element.offsetParent ? code.element.parentElement : null)) scrolledTo = "";
      if (scrolledTo !== (scrolledTo = `${file}:${line}`)) code.element.scrollTop = (document.getElementById(`line-${line}`)?.offsetTop ?? 0) - 70;
      stopped.show({ Stack: s.Stack, Variables: s.Variables, frame });
      watched.show(s.Watches);
      breakpoints.show(s.Breakpoints);
    },
  };
}
