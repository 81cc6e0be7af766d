// Links. What they hold follows the `#`, so it never reaches a server.
import type { Engine } from "minewire";
import { duplicate, GAMES, isOver, unless } from "./asking";
import { type Board, hasCount, type Links } from "./scene";

/** The position as a `.mine` file, with a slash for each line end. */
export function positionLink(board: Board, mines: number): string {
  const header = `${board[0]?.length}x${board.length}x${mines}`;
  return `#position=${[header, ...board].join("/").replace(/[#?]/g, "H")}`;
}

/** The board is that of `whole`, which has its first open even if `game` is from before it. */
export async function gameLinks(engine: Engine, game: string, whole = game): Promise<Links> {
  const state = await engine.state({ game });
  await duplicate(engine, whole, GAMES.scratch);
  const id = await unless(["not_dealt"], engine.export({ game: GAMES.scratch, format: "tatham" }));
  const promise = (await engine.state({ game: whole })).no_guess ? "&no_guess" : "";
  const hasPosition = !isOver(state) && state.board.some(hasCount);
  return {
    board: id && `#board=${id.data}${promise}`,
    position: hasPosition ? positionLink(state.board, state.mines) : undefined,
  };
}
