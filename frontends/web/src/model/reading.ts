// Files, pastes and links. Only the engine knows what kind of thing each one is.
import { type Engine, RequestError } from "minewire";
import { BUDGET, GAMES, isOver, orRefusal } from "./asking";
import { type Board, hasCount } from "./scene";
import type { Source } from "./sources";

/** Each cell is an element, and many more would make the page crawl. */
const MOST_CELLS = 10_000;

/** A game or a replay is left in the scratch game. */
export type Contents =
  { kind: "game" | "replay" } | { kind: "position"; board: Board; mines: number };

/** Asks for a position's total of mines, with the trouble of the last answer, if there was one. */
export type AskMines = (trouble?: string) => Promise<number | undefined>;

/** Gives nothing if the player will not say how many mines there are. */
export async function read(
  engine: Engine,
  source: Source,
  askMines: AskMines,
): Promise<Contents | undefined> {
  const game = await orRefusal(engine.import({ ...source, game: GAMES.scratch }));
  if (game instanceof RequestError) return readPosition(engine, source, askMines, game);
  checkSize(game.board);
  if (game.status !== "ready") return { kind: isOver(game) ? "replay" : "game" };
  // A position whose counts fix every mine is imported too, as a game with nothing open.
  const position = await orRefusal(positionIn(engine, source));
  const isPosition = !(position instanceof RequestError) && position.board.some(hasCount);
  return isPosition ? position : { kind: "game" };
}

async function readPosition(
  engine: Engine,
  source: Source,
  askMines: AskMines,
  whyNoGame: RequestError,
): Promise<Contents | undefined> {
  const position = await orRefusal(positionIn(engine, source));
  if (!(position instanceof RequestError)) return position;
  if (position.field === "mines") return withTotal(engine, source, askMines);
  throw position.code === "impossible_position" ? position : whyNoGame;
}

async function withTotal(
  engine: Engine,
  source: Source,
  askMines: AskMines,
  trouble?: string,
): Promise<Contents | undefined> {
  const mines = await askMines(trouble);
  if (mines === undefined) return undefined;
  const position = await orRefusal(positionIn(engine, source, mines));
  if (!(position instanceof RequestError)) return position;
  const isWrongTotal =
    position.field === "mines" || (position.code === "impossible_position" && !position.cell);
  if (!isWrongTotal) throw position;
  return withTotal(engine, source, askMines, position.message);
}

async function positionIn(engine: Engine, source: Source, total?: number) {
  const request = { ...source, mines: total, budget: BUDGET, echo: true };
  const { board = [], mines = 0 } = await engine.analyze(request);
  checkSize(board);
  return { kind: "position", board, mines } satisfies Contents;
}

function checkSize(board: Board): void {
  const cells = board.join("").length;
  if (cells > MOST_CELLS) {
    throw new Error(`it has ${cells} cells, and this page draws at most ${MOST_CELLS}`);
  }
}
