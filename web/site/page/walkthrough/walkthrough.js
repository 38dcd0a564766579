// The walkthrough: its tabs, its clock and its tours. It is loaded when it is first opened.

import { mayInterrupt } from "../consent.js";
import { find, make, reason, report } from "../dom.js";
import { framePanel, physicsPanel, rendererPanel } from "./charts.js";
import { logicPanel } from "./debugger.js";
import { journeyPanel } from "./journey.js";
import { clientPanel, consolePanel, filesPanel } from "./panels.js";
import { live } from "./parts.js";
import { layers, tours } from "./text.js";

const refreshEvery = 200;
const makers = { files: filesPanel, console: consolePanel, frame: framePanel, physics: physicsPanel, logic: logicPanel, client: clientPanel, renderer: rendererPanel, key: journeyPanel };

/** @type {(Omit<(typeof layers)[number], "name"> & {name: keyof typeof makers})[]} */
const pages = [...layers, {
  name: "key", tab: "One key", title: "Follow one key press", sources: ["internal/inspect/follow.go"],
  paragraphs: ["This pauses the game, presses a key for you, and shows what each layer made of it. All of it happens in one 72nd of a second."],
}];

/** @param {string} path */
async function showSource(path) {
  const response = await fetch(`source/${path}.txt`);
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
  const lines = (await response.text()).split("\n").map((line) => make("span", { className: /^\s*\/\//.test(line) ? "comment" : "" }, line + "\n"));
  const dialog = make("dialog", { className: "source", onclose: () => dialog.remove() },
    make("form", { method: "dialog" }, make("h2", {}, path), make("button", { ariaLabel: "Close" }, "×")), make("pre", { tabIndex: 0 }, ...lines));
  document.body.append(dialog);
  dialog.showModal();
}

export class Walkthrough {
  #root = find("walkthrough", HTMLElement);
  #body = make("div", { id: "layer", role: "tabpanel", tabIndex: 0 });
  #tour = make("div", { className: "tour" });
  #choice = make("select", { id: "tour", ariaLabel: "Take a tour" }, new Option("Take a tour…", ""), ...tours.map(({ name }, i) => new Option(name, String(i))));
  #tabs = new Map(pages.map(({ name, tab }, i) => [name, make("button", { id: "tab-" + name, role: "tab", onclick: () => this.#select(name) }, make("small", {}, name === "key" ? "→" : String(i + 1)), tab)]));
  /** @type {Map<keyof typeof makers, import("./parts.js").Panel>} */
  #panels = new Map();
  /** @type {keyof typeof makers} */
  #selected = "files";
  #content = make("div");
  #looping = false;

  #clock = live((/** @type {{paused: boolean}} */ { paused }) => [
    make("button", { id: "pause", onclick: () => report(paused ? temblor.resume() : temblor.pause()) }, paused ? "Resume" : "Pause"),
    make("button", { id: "step", onclick: () => report(temblor.step()) }, "Step"),
  ]);
  #position = live((/** @type {string} */ text) => [make("small", {}, text)]);
  #problem = live((/** @type {string} */ text) => !text ? [] : [
    make("p", { className: "quiet" }, `Nothing to show: ${text}.`), make("button", { onclick: () => report(this.#startLevel()) }, "Start a level"),
  ]);

  constructor() {
    const tabs = make("div", { className: "tabs", role: "tablist", ariaLabel: "Layers" }, ...this.#tabs.values());
    tabs.onkeydown = (event) => {
      const next = pages.at((pages.findIndex((p) => p.name === this.#selected) + ({ ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0)) % pages.length);
      if (next && next.name !== this.#selected) (this.#select(next.name), this.#tabs.get(next.name)?.focus());
    };
    const choice = this.#choice;
    choice.onchange = () => report(choice.value ? this.#visit(Number(choice.value), 0) : this.#endTour());
    report(temblor.state.files().then(({ Games }) => (choice.hidden = Games?.[0] !== "builtin")));
    this.#clock.element.className = "row";
    this.#root.append(make("div", { className: "bar" }, this.#clock.element, this.#position.element, choice), tabs, this.#tour, this.#body);
    this.#select("files");
  }

  /** @param {boolean} open */
  show(open) {
    this.#root.hidden = !open;
    find("screen", HTMLElement).dataset.watched = open ? "yes" : "";
    if (!open) report(temblor.ask("release", null).then(() => this.#endTour()));
    else if (!this.#looping) void this.#loop();
  }

  async #loop() {
    for (this.#looping = true; !this.#root.hidden; await new Promise((wake) => setTimeout(() => requestAnimationFrame(wake), refreshEvery))) {
      let problem = "";
      try {
        const status = await temblor.state.frame();
        this.#clock.show({ paused: status.Paused });
        this.#position.show(status.Stopped ? "stopped in logic" : status.Paused ? `paused at frame ${status.Frame}` : "live");
        await this.#panels.get(this.#selected)?.refresh();
      } catch (error) {
        problem = reason(error);
      }
      this.#problem.show(problem);
      this.#content.hidden = problem !== "";
    }
    this.#looping = false;
  }

  /** @param {keyof typeof makers} name */
  #select(name) {
    const page = pages.find((p) => p.name === name);
    if (!page) return;
    const panel = this.#panels.get(name) ?? makers[name]();
    this.#panels.set((this.#selected = name), panel);
    this.#tabs.forEach((tab, each) => Object.assign(tab, { ariaSelected: String(each === name), tabIndex: each === name ? 0 : -1 }));
    this.#tabs.get(name)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#content = make("div", {}, ...panel.nodes);
    this.#body.setAttribute("aria-labelledby", "tab-" + name);
    this.#body.replaceChildren(
      make("h2", {}, page.title), ...page.paragraphs.map((text) => make("p", {}, text)), this.#problem.element, this.#content,
      make("h3", {}, "Read the source"),
      make("p", { className: "sources" }, ...page.sources.map((path) => make("button", { className: "link", onclick: () => report(showSource(path)) }, path))));
    this.#body.scrollTop = 0;
  }

  /** @param {string} commands */
  async #run(commands) {
    await temblor.ask("release", null);
    await temblor.ask("dismiss", null);
    await temblor.run(commands);
  }

  async #startLevel() {
    if (await mayInterrupt("Leave this game for a level of your own?")) await this.#run("map start");
  }

  get #touring() {
    return this.#tour.hasChildNodes();
  }

  /** Takes back the cheats that kept the visitor safe. */
  async #endTour() {
    const touring = this.#touring;
    this.#tour.replaceChildren();
    this.#choice.value = "";
    if (touring && (await temblor.state.frame()).Playing) await temblor.run("god 0\nnotarget 0");
  }

  /**
   * @param {number} tour
   * @param {number} index
   */
  async #visit(tour, index) {
    const stops = tours[tour]?.stops ?? [];
    const stop = stops[index];
    if (!stop) return;
    const { Level, Playing } = await temblor.state.frame();
    const elsewhere = Level !== stop.map || !Playing;
    const question = elsewhere ? "The tour is on another level. Leave this game? What you have not saved is lost." : "The tour moves you about this level. Leave your place in it?";
    if ((elsewhere || !this.#touring) && !(await mayInterrupt(question))) return this.#endTour();
    await this.#run(`${elsewhere ? `map ${stop.map}\n` + "wait\n".repeat(8) : ""}god 1\nnotarget 1\nsetpos ${stop.at} 0\nnoclip 0`);
    const go = (/** @type {string} */ label, /** @type {number} */ to) => make("button", { id: "tour-" + label, disabled: !stops[to], onclick: () => report(this.#visit(tour, to)) }, label);
    const hadFocus = this.#tour.contains(document.activeElement);
    const [back, next] = [go("Back", index - 1), go("Next", index + 1)];
    this.#tour.replaceChildren(make("p", { className: "row" }, make("b", {}, `${index + 1} of ${stops.length}: ${stop.name}`), back, next), make("p", {}, stop.text));
    if (hadFocus) (next.disabled ? back : next).focus();
    this.#select(stop.layer);
  }
}
