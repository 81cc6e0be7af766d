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
