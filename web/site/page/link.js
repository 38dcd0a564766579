// What a link may ask for. Each value becomes one word of the command line, and none can pass for a flag or a command.

const name = /^\w[\w.+-]{0,63}$/;
const path = /^\w[\w.+-]{0,63}(\/\w[\w.+-]{0,63}){0,3}$/;

/** @type {Map<string, {form: RegExp, word: string, example: string}>} */
const allowed = new Map([
  ["game", { form: name, word: "", example: "a game's folder, such as id1" }],
  ["renderer", { form: /^(gpu|soft)$/, word: "-renderer", example: "gpu or soft" }],
  ["skill", { form: /^[0-3]$/, word: "+skill", example: "a number from 0 to 3" }],
  ["map", { form: path, word: "+map", example: "a level's name, such as e1m1" }],
  ["demo", { form: path, word: "+playdemo", example: "a demo's name, such as demo1" }],
  ["connect", { form: /^wss?:\/\/([\w.-]{1,253}|\[[\da-fA-F:]{2,39}\])(:\d{1,5})?(\/[\w.~/-]{0,200})?$/, word: "+connect", example: "an address such as wss://example.com:26001" }],
]);

/**
 * @param {string} query
 * @returns {{game: string | undefined, args: string[], problems: string[]}}
 */
export function readLink(query) {
  const given = new URLSearchParams(query);
  /** @type {ReturnType<typeof readLink>} */
  const link = { game: undefined, args: [], problems: [] };
  for (const [key, { form, word, example }] of allowed) {
    const value = given.get(key);
    if (value === null) continue;
    if (!form.test(value)) link.problems.push(`The link's ${key}, “${value.slice(0, 80)}”, is ignored: it must be ${example}.`);
    else if (word) link.args.push(word, value);
    else link.game = value;
  }
  return link;
}
