// The layers that are mostly pictures: the frame, physics and the renderer.

import { make } from "../dom.js";
import { colour, facts, figure, heading, live, table, vector } from "./parts.js";

const phaseColours = ["quiet", "ember", "teal", "line", "violet", "alarm"];

/** @returns {import("./parts.js").Panel} */
export function framePanel() {
  const chart = live((/** @type {inspect_Frame[]} */ frames) => {
    const [width, height, slots] = [480, 170, 120];
    const totals = frames.map((f) => (f.Phases ?? []).reduce((sum, p) => sum + p.Milliseconds, 0));
    const top = 2 ** Math.ceil(Math.log2(Math.max(1, totals.toSorted((a, b) => a - b)[Math.floor(totals.length * 0.95)] ?? 1)));
    const names = frames[0]?.Phases?.map((p) => p.Name) ?? [];
    const mean = (/** @type {(f: inspect_Frame) => number} */ of) => frames.reduce((sum, f) => sum + of(f), 0) / Math.max(frames.length, 1);
    const paint = (/** @type {CanvasRenderingContext2D} */ pen) => {
      const inks = phaseColours.map(colour);
      frames.forEach((f, i) => {
        const x = ((slots - frames.length + i) * width) / slots;
        let y = height - 18;
        f.Phases?.forEach((p, phase) => {
          const tall = (p.Milliseconds / top) * (height - 36);
          pen.fillStyle = inks[phase] ?? "";
          pen.fillRect(x, (y -= tall), width / slots - 1, tall);
        });
        pen.fillStyle = colour("text");
        for (let tick = 0; tick < Math.min(f.Ticks, 4); tick++) pen.fillRect(x + 0.5, height - 15 + 4 * tick, 2, 2);
      });
      pen.font = "11px system-ui";
      pen.fillText(`${top} ms`, 6, 13);
      pen.fillRect(0, 18, width, 0.25);
    };
    return [
      figure("The time of each recent frame, by phase", width, height, paint, [...names.map((name, i) => /** @type {[string, string]} */ ([phaseColours[i] ?? "", name])), ["text", "a tick"]]),
      facts({ frame: frames.at(-1)?.Number ?? 0, "ticks a frame": mean((f) => f.Ticks).toFixed(2), "ms a frame": mean((f) => totals[frames.indexOf(f)] ?? 0).toFixed(2) }),
      table(["Phase", "Mean ms"], names, (name, i) => [name, mean((f) => f.Phases?.[i]?.Milliseconds ?? 0).toFixed(2)]),
    ];
  });
  return { nodes: [heading("The last 120 frames"), chart.element], refresh: async () => chart.show((await temblor.timeline()) ?? []) };
}

const traceColours = ["text", "teal", "violet"];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Omit<inspect_PhysicsState, "Time" | "Entities">} s
 * @param {number} size
 */
function paintHulls(pen, s, size) {
  const rows = s.Slice ?? [];
  const inks = new Map([["#", colour("line")], ["+", colour("hull")], ["~", colour("water")]]);
  pen.translate(0, size);
  pen.scale(size / rows.length, -size / rows.length);
  rows.forEach((row, y) => [...row].forEach((cell, x) => {
    pen.fillStyle = inks.get(cell) ?? "transparent";
    pen.fillRect(x, y, 1.05, 1.05);
  }));
  pen.scale(1 / s.CellSize, 1 / s.CellSize);
  pen.translate(-s.SliceCorner[0], -s.SliceCorner[1]);
  pen.lineWidth = 2.5;
  const outline = (/** @type {geom_Box} */ { Min, Max }, [x, y] = [0, 0, 0]) => pen.strokeRect(x + Min[0], y + Min[1], Max[0] - Min[0], Max[1] - Min[1]);
  pen.strokeStyle = colour("alarm");
  s.Near?.forEach((body) => outline(body.Box));
  s.Traces?.forEach((trace, i) => {
    pen.strokeStyle = colour(traceColours[i] ?? "");
    pen.beginPath();
    pen.moveTo(s.Player.Origin[0], s.Player.Origin[1]);
    pen.lineTo(trace.End[0], trace.End[1]);
    pen.stroke();
    outline(trace.Size, trace.End);
  });
  pen.fillStyle = colour("teal");
  pen.fillRect(s.Player.Box.Min[0], s.Player.Box.Min[1], s.Player.Box.Max[0] - s.Player.Box.Min[0], s.Player.Box.Max[1] - s.Player.Box.Min[1]);
}

/** @returns {import("./parts.js").Panel} */
export function physicsPanel() {
  const clock = live((/** @type {Record<string, string | number>} */ figures) => [facts(figures)]);
  const around = live((/** @type {Parameters<typeof paintHulls>[1]} */ s) => [
    figure("The walls around the player, from above", 360, 360, (pen) => paintHulls(pen, s, 360),
      [["line", "wall"], ["hull", "the player's hull"], ["water", "liquid"], ["teal", "you"], ["alarm", "other solids"]]),
    heading("Three traces, straight ahead"),
    table(["Size", "Gets", "Stopped by", "Its normal"], s.Traces, (t) => [t.Name, t.Stuck ? "no room" : t.Distance.toFixed(0), t.Hit || "nothing", t.Hit ? vector(t.Normal, 1) : ""]),
  ]);
  return {
    nodes: [clock.element, around.element],
    async refresh() {
      const { Time, Entities, ...rest } = await temblor.state.physics();
      const p = rest.Player;
      clock.show({ time: Time.toFixed(1), entities: Entities, origin: vector(p.Origin), velocity: vector(p.Velocity), feet: p.OnGround ? "on the ground" : "in the air" });
      around.show(rest);
    },
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} floors
 * @param {{flags: string, camera: stream_Camera}} view
 * @param {[number, number]} size
 */
function paintPlan(pen, floors, { flags, camera }, [width, height]) {
  const bounds = (/** @type {number} */ axis) =>
    floors.flat().filter((_, i) => i % 2 === axis).reduce(({ low, high }, n) => ({ low: Math.min(low, n), high: Math.max(high, n) }), { low: Infinity, high: -Infinity });
  const [x, y] = [bounds(0), bounds(1)];
  const scale = 0.94 * Math.min(width / (x.high - x.low), height / (y.high - y.low));
  pen.translate(width / 2, height / 2);
  pen.scale(scale, -scale);
  pen.translate(-(x.low + x.high) / 2, -(y.low + y.high) / 2);
  for (const [flag, name] of /** @type {const} */ ([["0", "line"], ["1", "ember"]])) {
    [pen.fillStyle, pen.globalAlpha] = [colour(name), 0.6];
    floors.forEach((corners, i) => {
      if (flags[i] !== flag) return;
      pen.beginPath();
      for (let c = 0; c < corners.length; c += 2) pen.lineTo(corners[c] ?? 0, corners[c + 1] ?? 0);
      pen.fill();
    });
  }
  const [yaw, half] = [(camera.Angles[1] * Math.PI) / 180, (camera.FovX * Math.PI) / 360];
  [pen.fillStyle, pen.globalAlpha] = [colour("teal"), 0.9];
  pen.beginPath();
  pen.moveTo(camera.Origin[0], camera.Origin[1]);
  pen.arc(camera.Origin[0], camera.Origin[1], 22 / scale, yaw - half, yaw + half);
  pen.fill();
}

/** @returns {import("./parts.js").Panel} */
export function rendererPanel() {
  let plan = { level: "", floors: /** @type {number[][]} */ ([]) };
  const map = live((/** @type {{flags: string, camera: stream_Camera}} */ view) => [
    figure("The level's floors from above, with those in the visible set lit", 480, 280, (pen) => paintPlan(pen, plan.floors, view, [480, 280]),
      [["ember", "may be seen"], ["line", "cannot be"], ["teal", "your view"]]),
  ]);
  const counts = live((/** @type {Record<string, string | number>} */ figures) => [facts(figures)]);
  const lightmaps = live((/** @type {string} */ src) => [make("img", { src, className: "luxels", alt: "The lightmaps of the nearest faces, side by side" })]);
  const passes = live((/** @type {string[]} */ lines) => [make("ol", { className: "passes" }, ...lines.map((line) => make("li", {}, line.replace(/^pass /, ""))))]);
  return {
    nodes: [map.element, counts.element, heading("The nearest lightmaps"), lightmaps.element, heading("This frame's passes"), passes.element],
    async refresh() {
      const s = await temblor.state.renderer();
      if (plan.level !== s.Level) plan = { level: s.Level, floors: ((await temblor.ask("plan", null)) ?? []).map((corners) => corners ?? []) };
      const gpu = temblor.gpu();
      map.show({ flags: s.VisibleFloors, camera: s.Camera });
      counts.show({
        "your leaf": s.Leaf, leaves: `${s.VisibleLeaves} of ${s.Leaves}`, faces: `${s.VisibleFaces} of ${s.Faces}`,
        "models, lights": `${s.Models + s.Brushes}, ${s.Lights}`, picture: `${s.Width}×${s.Height}`, "drawn by": `${gpu.renderer} ${gpu.adapter}`,
      });
      lightmaps.show(s.Lightmaps);
      passes.show(s.Passes ?? []);
    },
  };
}
