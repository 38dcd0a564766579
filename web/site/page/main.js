// Puts the page together, and starts the game.

import { find, make, megabytes, notify, reason, report } from "./dom.js";
import { download, Engine } from "./engine.js";
import { inspector } from "./inspector.js";
import { readLink } from "./link.js";
import { builtIn, gamesFolder, Shelf, userFolder } from "./shelf.js";
import { Storage } from "./storage.js";

const screen = find("screen", HTMLElement);
const curtain = find("curtain", HTMLElement);
find("stalled", HTMLElement).remove();
const storage = new Storage(notify);
const engine = new Engine(screen, (why) => notify(`The picture was interrupted, and is starting again: ${why}. Your game goes on.`));
const shelf = new Shelf(storage, engine);

/**
 * Covers the screen, once there is no game to show.
 * @param {string} title
 * @param {string} detail
 */
function halt(title, detail) {
  const again = make("button", { onclick: () => location.reload() }, "Start again");
  const plain = shelf.chosen() ? make("button", { onclick: () => shelf.play(builtIn) }, "Play the page's own game") : "";
  curtain.replaceChildren(make("h2", {}, title), make("pre", {}, detail), make("p", {}, again, plain));
  curtain.hidden = false;
  if (document.fullscreenElement) void document.exitFullscreen();
  again.focus();
}

/** Returns the engine, ready to run, and the name of the mod that the site comes with. */
async function fetchAll() {
  const listing = await fetch("site.json", { cache: "no-cache" });
  if (!listing.ok) throw new Error(`site.json: the server answered ${listing.status}`);
  /** @type {import("./engine.js").Manifest} */
  const { engine: program, game } = await listing.json();
  const bar = find("progress", HTMLProgressElement);
  [bar.max, bar.value] = [program.bytes + (game?.bytes ?? 0), 0];
  const arrived = (/** @type {number} */ bytes) => {
    bar.value += bytes;
    find("arrived", HTMLElement).textContent = `${megabytes(bar.value)} of ${megabytes(bar.max)}`;
  };
  const [instance, data] = await Promise.all([
    download(program, arrived).then((packed) => engine.load(packed)),
    game && download(game, arrived).then((zip) => new Response(zip).blob()),
    storage.open(),
  ]);
  if (game && data) storage.place(`${gamesFolder}/${game.name}/site.pk3`, { data, modified: 0 });
  return { instance, own: game?.name };
}

/**
 * A mod goes over the player's Quake if there is one, and else over the built-in game.
 * @param {string} game
 */
function argumentsFor(game) {
  const overQuake = game !== builtIn && shelf.games().includes("id1");
  return ["-basedir", gamesFolder, "-userdir", userFolder, ...(overQuake ? [] : ["-builtin"]), ...([builtIn, "id1"].includes(game) ? [] : ["-game", game])];
}

async function play() {
  ["/tmp", gamesFolder, userFolder].forEach((folder) => storage.makeFolder(folder));
  engine.mount(storage);
  const link = readLink(location.search);
  link.problems.forEach((problem) => notify(problem));
  let fetched;
  try {
    fetched = await fetchAll();
  } catch (error) {
    return halt("The game could not be downloaded", `${reason(error)}\nYour saves are kept.`);
  }
  if (link.game && link.game !== builtIn && !shelf.games().includes(link.game)) {
    notify(`The link is for “${link.game}”, which is not in this browser. Add it under Files.`);
    link.game = undefined;
  }
  void engine.started.then(() => {
    curtain.hidden = true;
    screen.focus();
  });
  shelf.playing = link.game ?? shelf.chosen() ?? fetched.own ?? builtIn;
  const status = await engine.run(fetched.instance, [...argumentsFor(shelf.playing), ...link.args]);
  halt(status === 0 ? "Thanks for playing" : "The game has stopped", engine.complaint);
}

find("fullscreen", HTMLButtonElement).onclick = () => report(find("stage", HTMLElement).requestFullscreen().then(() => screen.focus()));
find("fullscreen", HTMLButtonElement).hidden = !document.fullscreenEnabled;
globalThis.temblor = inspector(engine);

/** @type {Promise<import("./walkthrough/walkthrough.js").Walkthrough> | undefined} */
let walkthrough;
const opener = find("open-walkthrough", HTMLButtonElement);
opener.onclick = () => {
  const open = opener.ariaExpanded !== "true";
  opener.ariaExpanded = String(open);
  history.replaceState(null, "", location.pathname + location.search + (open ? "#walkthrough" : ""));
  walkthrough ??= Promise.all([import("./walkthrough/walkthrough.js"), engine.started]).then(([{ Walkthrough }]) => new Walkthrough());
  report(walkthrough.then((panel) => panel.show(open)));
};
if (location.hash === "#walkthrough") opener.click();

play().catch((error) => halt("The game has stopped", `${reason(error)}\n${engine.complaint}`));
