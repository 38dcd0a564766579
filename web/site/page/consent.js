// Nothing on the page takes a player out of a game, or to another place in it, without asking.

/**
 * Returns whether to go ahead. The question is put only if someone is playing.
 * @param {string} question
 */
export async function mayInterrupt(question) {
  const status = await temblor.state.frame().catch(() => undefined); // the engine may have stopped
  return !status?.InGame || confirm(question);
}
