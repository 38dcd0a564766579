// What the walkthrough says. The site's builder copies each source file that is named here, and fails if one is gone.

/** @typedef {"files" | "console" | "frame" | "physics" | "logic" | "client" | "renderer"} LayerName */

/** @type {{name: LayerName, tab: string, title: string, paragraphs: string[], sources: string[]}[]} */
export const layers = [
  {
    name: "files", tab: "Files", title: "Boot and files",
    paragraphs: [
      "An engine knows no game. It asks for files by name, and a stack of folders and archives answers: the first place that has the name wins. A mod is only one more place on top.",
      "The first file is quake.rc, a script. It loads the default keys and starts the demo behind the menu. Everything else follows from there.",
    ],
    sources: ["internal/vfs/vfs.go", "internal/host/gamedata.go", "internal/format/pak/pak.go"],
  },
  {
    name: "console", tab: "Console", title: "The console",
    paragraphs: [
      "Keys, menus, configs and servers all do their work by adding lines of text to one queue. The W key does not walk: it queues +forward, and letting go queues -forward.",
      "A setting is a named variable, which a line of its name and a value changes. That is why a config file is just a script.",
    ],
    sources: ["internal/console/console.go", "internal/console/buffer.go", "internal/console/var.go"],
  },
  {
    name: "frame", tab: "Frame", title: "The host frame",
    paragraphs: [
      "One loop runs everything: take input, run commands, tick the server, let the client read what it said, and describe a picture.",
      "The server ticks exactly 72 times a second, whatever the display does. So a frame may hold no tick, or several, and the client blends the last two to keep motion smooth.",
    ],
    sources: ["internal/host/frame.go", "internal/host/clock.go", "internal/host/page_js.go"],
  },
  {
    name: "physics", tab: "Physics", title: "Server physics",
    paragraphs: [
      "All movement is one question, a trace: how far can this box go along this line? Walking is a few traces in a row, each sliding along what stopped the last.",
      "The map compiler made that cheap by fattening every wall by the size of a player. In that copy of the level, a hull, the player is a point.",
    ],
    sources: ["internal/collide/trace.go", "internal/move/walk.go", "internal/server/world/physics.go"],
  },
  {
    name: "logic", tab: "QuakeC", title: "QuakeC",
    paragraphs: [
      "The rules of the game are not in the engine. They are bytecode, which the server calls when an entity is due to think or is touched. The built-in game's was compiled from Go.",
      "Below is the real debugger. Choose a line's number to stop there; the tick is parked in mid-statement while the page goes on.",
    ],
    sources: ["internal/vm/interpret.go", "internal/vm/layout.go", "internal/host/debugger.go"],
  },
  {
    name: "client", tab: "Client", title: "Client parsing",
    paragraphs: [
      "Even alone, you are a client of a server. Each tick the client sends one move: where you look, and how fast you wish to go. The server answers with what you can see.",
      "An entity's update carries only how it differs from the start of the level, so a closed door is a few bytes. A demo is these messages, written to a file.",
    ],
    sources: ["internal/client/parse.go", "internal/server/snapshot/snapshot.go", "internal/protocol/protocol.go"],
  },
  {
    name: "renderer", tab: "Renderer", title: "The renderer",
    paragraphs: [
      "The level is cut into convex cells, its leaves. For each, the map compiler listed every leaf that could ever be seen from it: the potentially visible set. The rest is never looked at.",
      "Light was worked out in advance too, as a tiny picture for each face. A pixel of wall is its texture times that lightmap.",
    ],
    sources: ["internal/render/stream/scene.go", "internal/render/gpu/shaders/cull.wgsl", "internal/render/gpu/shaders/world.wgsl", "internal/render/soft/walk.go"],
  },
];

/** @typedef {{name: string, map: string, at: string, layer: LayerName, text: string}} Stop */

/** Places in the built-in game. "at" is x, y, z, pitch and yaw. @type {{name: string, stops: Stop[]}[]} */
export const tours = [
  {
    name: "What can be seen",
    stops: [
      { name: "The pilgrims' tunnel", map: "e1m1", at: "-2030 0 24 0 0", layer: "renderer", text: "From inside the tunnel the set holds the bridge, the gate, and a sliver of what lies in line behind them." },
      { name: "The cloister", map: "e1m1", at: "180 -190 24 -12 28", layer: "renderer", text: "In the open, far more is lit on the plan. The set does not depend on where you look: turn round, and it stays." },
      { name: "The nave", map: "e1m1", at: "1260 -40 24 -10 6", layer: "renderer", text: "The braziers' glow is in the lightmaps below. No light is being computed for those walls now." },
    ],
  },
  {
    name: "Bumping into things",
    stops: [
      { name: "The bridge", map: "e1m1", at: "-1300 0 24 0 0", layer: "physics", text: "The amber band is where your centre cannot go: the parapets, fattened by half your width." },
      { name: "The arcade", map: "e1m1", at: "400 -512 24 0 60", layer: "physics", text: "A point goes between the columns where a player cannot. Turn, and watch the three traces part." },
    ],
  },
  {
    name: "A monster's moment",
    stops: [
      { name: "The gate", map: "e1m1", at: "-1080 0 24 0 0", layer: "client", text: "The soldiers ahead are entities in every message. Open one's line, and watch its frame number count." },
      { name: "The gate, in its logic", map: "e1m1", at: "-1080 0 24 0 0", layer: "logic", text: "Pause the logic and step: each stop is some entity's turn to think. The variable self says whose." },
    ],
  },
];
