/** Plays a game by the hints, shows `watch` each one first, and gives the last move's reply. */
export async function playByHints(engine, rules, watch = async () => {}) {
  await engine.new(rules);
  for (;;) {
    const hint = await engine.hint();
    await watch(hint);
    const move = await engine.open({ row: hint.row, col: hint.col });
    if (move.result) return move;
  }
}

/** Plays a game on the engine that `load` gives, closes it, and says how each step went. */
export async function tryEngine(load) {
  try {
    const engine = await load();
    const { status } = await playByHints(engine, { no_guess: true, seed: 7 });
    const refusal = await engine.undo({ game: "absent" }).catch((error) => error.code);
    const waiting = engine.hello().then(
      ({ cmd }) => cmd,
      ({ name }) => name,
    );
    await engine.close();
    return `${status}, ${refusal}, ${await waiting}`;
  } catch (error) {
    return String(error);
  }
}
