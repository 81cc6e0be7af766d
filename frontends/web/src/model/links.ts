// This module writes links to boards and positions. A link's data follows the `#`, so it never
// reaches a server.
import type { Engine } from "minewire";
import { duplicate, GAMES, ignoreRefusal, isOver } from "./requests";
import { type Board, hasCount, type Links } from "./scene";

/** A position's link holds a `.mine` file, with a slash in place of each line end. */
export function positionLink(board: Board, mines: number): string {
  const header = `${board[0]?.length}x${board.length}x${mines}`;
  return `#position=${[header, ...board].join("/").replace(/[#?]/g, "H")}`;
}

/**
 * Returns links to the position of `game` and to the board of `whole`. A replay passes its finished
 * game as `whole`, because an early frame has no first open yet.
 */
export async function gameLinks(engine: Engine, game: string, whole = game): Promise<Links> {
  const state = await engine.state({ game });
  await duplicate(engine, whole, GAMES.scratch);
  const id = await ignoreRefusal(
    ["not_dealt"],
    engine.export({ game: GAMES.scratch, format: "tatham" }),
  );
  const noGuess = (await engine.state({ game: whole })).no_guess ? "&no_guess" : "";
  const hasPosition = !isOver(state) && state.board.some(hasCount);
  return {
    board: id && `#board=${id.data}${noGuess}`,
    position: hasPosition ? positionLink(state.board, state.mines) : undefined,
  };
}
