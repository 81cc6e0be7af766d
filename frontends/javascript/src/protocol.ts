// Generated from the protocol's schemas by `npm run generate`. Do not edit.

/**
 * A line of the protocol, in either direction.
 */
export type Message = Request | Reply;
/**
 * One line sent to a minewire engine, protocol 1.
 */
export type Request =
  | HelloRequest
  | NewRequest
  | OpenRequest
  | FlagRequest
  | ChordRequest
  | UndoRequest
  | StateRequest
  | RestartRequest
  | CopyRequest
  | HistoryRequest
  | PauseRequest
  | ResumeRequest
  | AnalyzeRequest
  | HintRequest
  | ExplainRequest
  | EvaluateRequest
  | ReviewRequest
  | StatsRequest
  | GenerateRequest
  | RateRequest
  | SaveRequest
  | LoadRequest
  | InspectRequest
  | ImportRequest
  | ExportRequest
  | CloseRequest
  | QuitRequest;
/**
 * A classic board.
 */
export type Preset = "beginner" | "intermediate" | "expert";
/**
 * What the first open is promised.
 */
export type FirstClick = "safe" | "opening" | "any";
/**
 * How many clues a player may have to use at once. A clue is an open count, or the total of mines left.
 */
export type Level = "easy" | "medium" | "hard" | "evil";
/**
 * What becomes of a guess: an open or a chord of cells that are not all proved safe.  A guess is forced if no cell is proved safe, or if no play elsewhere could tell more about it. Otherwise it is needless. Under every rule, a proved mine loses.
 */
export type Guesses = "chance" | "fair" | "strict" | "kind";
/**
 * What a player can put on a covered cell.
 */
export type Mark = "flag" | "question" | "none";
/**
 * How `data` holds a file.
 */
export type DataEncoding = "text" | "base64";
/**
 * A kind of file. All can be read, but not all can be written.
 */
export type Format =
  | "grid"
  | "mbf"
  | "tatham"
  | "mine"
  | "position"
  | "rawvf"
  | "avf"
  | "rmv"
  | "evf"
  | "mvf"
  | "save"
  | "evfs"
  | "board"
  | "zini"
  | "image";
/**
 * One of a board's four edges.
 */
export type Side = "top" | "bottom" | "left" | "right";
/**
 * How long the solver thinks about a guess. Both are counted in steps and stay within the same budget, so each gives the same answer on every machine.
 */
export type Effort = "fast" | "deep";
/**
 * A format that `export` writes.
 */
export type ExportFormat = "grid" | "mbf" | "tatham" | "mine" | "position" | "rawvf" | "evf" | "zini";
/**
 * One line sent by a minewire engine, protocol 1.
 */
export type Reply =
  | HelloReply
  | NewReply
  | OpenReply
  | FlagReply
  | ChordReply
  | UndoReply
  | StateReply
  | RestartReply
  | CopyReply
  | HistoryReply
  | PauseReply
  | ResumeReply
  | AnalyzeReply
  | HintReply
  | ExplainReply
  | EvaluateReply
  | ReviewReply
  | StatsReply
  | GenerateReply
  | RateReply
  | SaveReply
  | LoadReply
  | InspectReply
  | ImportReply
  | ExportReply
  | CloseReply
  | QuitReply
  | ErrorReply;
/**
 * Who chose the board.
 */
export type Origin = "random" | "seed" | "layout";
/**
 * How a game stands.
 */
export type Status = "ready" | "playing" | "won" | "lost";
/**
 * The command that made a move.
 */
export type MoveCommand = "open" | "flag" | "chord";
/**
 * Whether a hinted cell is proved safe.
 */
export type HintKind = "safe" | "guess";
/**
 * The kind of argument that a step makes, simplest first.
 */
export type Rule = "full" | "satisfied" | "overlap" | "pattern" | "cases" | "total";
/**
 * What is proved of a cell.
 */
export type Certainty = "safe" | "mine" | "unknown";
/**
 * Where win chances come from, and so how far to trust them.
 */
export type Basis = "search" | "model" | "rough";
/**
 * How good a move was, given what the player could see.
 */
export type Grade = "safe" | "best_guess" | "worse_guess" | "needless_guess";
/**
 * What a rule on guesses did with one.
 */
export type Ruling = "saved" | "punished";
/**
 * How a game ended.
 */
export type VerdictKind = "won" | "bad_luck" | "mistake";
/**
 * The kind of move that lost a game.
 */
export type Cause = "first_open" | "forced_guess" | "worse_guess" | "needless_guess" | "proved_mine" | "wrong_flag";
/**
 * The highest level that a board needs, if logic clears it at all.
 */
export type Difficulty = "easy" | "medium" | "hard" | "evil" | "guess";
/**
 * What a file holds.
 */
export type FileKind = "position" | "layout" | "game" | "finished";
/**
 * The kind of refusal. Later releases may add codes.
 */
export type ErrorCode = string;

/**
 * Names the engine, and lists its commands, presets and limits.
 */
export interface HelloRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "hello";
}
/**
 * Begins a game, in place of any other of that name.
 */
export interface NewRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "new";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * A classic board, in place of `rows`, `cols` and `mines`. The default is `beginner`.
   */
  preset?: Preset | null;
  /**
   * The number of rows, given with `cols` and `mines`.
   */
  rows?: number | null;
  /**
   * The number of columns, given with `rows` and `mines`.
   */
  cols?: number | null;
  /**
   * The number of mines. It must leave room for what `first_click` promises.
   */
  mines?: number | null;
  /**
   * With the size, the rule and the first open, this fixes the board. Absent, one is drawn.
   */
  seed?: number | null;
  /**
   * The default is `safe`, or `opening` with `no_guess`.
   */
  first_click?: FirstClick | null;
  /**
   * Deal a board that logic alone clears from the first open.
   */
  no_guess?: boolean | null;
  /**
   * The mines themselves, in place of dealing them: rows of `*` for a mine and `.` or the true count for a safe cell. With `start` it may have `no_guess`, which is checked.
   */
  layout?: string[] | null;
  /**
   * A cell to open at once.
   */
  start?: Cell | null;
  /**
   * Also win when the flags are exactly on the mines.
   */
  win_by_flags?: boolean | null;
  /**
   * Deal a no-guess board of exactly this level.
   */
  difficulty?: Level | null;
  /**
   * The fewest rounds that need that level: 1 by default, or `auto` for as many as suit the board's size.
   */
  min_rounds?: (number | "auto") | null;
  /**
   * What becomes of a guess. The default is `chance`, the classic game.
   */
  guesses?: Guesses | null;
}
/**
 * A place on a board, counted from 0 at the top left. Cells sort in row order.
 */
export interface Cell {
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
}
/**
 * Opens a covered cell. A zero opens its neighbours too.
 */
export interface OpenRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "open";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  /**
   * If the move ends the game, leave out `result`, and after a loss the changed cells too.
   */
  brief?: boolean | null;
  /**
   * Accept a click that can do nothing on this cell, and count it in `stats`.
   */
  lenient?: boolean | null;
}
/**
 * Sets or removes the mark on a covered cell.
 */
export interface FlagRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "flag";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  /**
   * The mark to set. Absent, a flag is removed and any other covered cell gets one.
   */
  mark?: Mark | null;
  /**
   * If the move ends the game, leave out `result`, and after a loss the changed cells too.
   */
  brief?: boolean | null;
  /**
   * Accept a click that can do nothing on this cell, and count it in `stats`.
   */
  lenient?: boolean | null;
}
/**
 * Opens the unflagged neighbours of an open cell whose count equals the flags around it.
 */
export interface ChordRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "chord";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  /**
   * If the move ends the game, leave out `result`, and after a loss the changed cells too.
   */
  brief?: boolean | null;
  /**
   * Accept a click that can do nothing on this cell, and count it in `stats`.
   */
  lenient?: boolean | null;
}
/**
 * Takes back the last move that changed a cell.
 */
export interface UndoRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "undo";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Shows the game as it stands.
 */
export interface StateRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "state";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Begins again on the same mines.
 */
export interface RestartRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "restart";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Copies a game under another name, whole or up to some move.
 */
export interface CopyRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "copy";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * The copy's name. It takes the place of any other game of that name.
   */
  to: string;
  /**
   * Keep only this many moves of the history, with the clock as it then stood.
   */
  at?: number | null;
}
/**
 * Lists the accepted moves.
 */
export interface HistoryRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "history";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * For a game that was imported from a replay, also reply with the pointer's path.
   */
  mouse?: boolean | null;
}
/**
 * Stops the clock until `resume`, a move or `undo`.
 */
export interface PauseRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "pause";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Lets a paused clock run again.
 */
export interface ResumeRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "resume";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Gives the chance of a mine in every cell, and the cells that are certain.
 */
export interface AnalyzeRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "analyze";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * A position in place of a game: rows of `#`, `F`, `?` (all covered), counts, and `*` or `@` for a mine that the player has been shown.
   */
  board?: string[] | null;
  /**
   * The total of mines, flagged or not: for `board`, or for `data` that gives none.
   */
  mines?: number | null;
  /**
   * A position in place of a game: any file, a drawn position or a save too.
   */
  data?: string | null;
  /**
   * With `data`, how it holds the file. The default is `text`.
   */
  encoding?: DataEncoding | null;
  /**
   * With `data`, the file's format. Absent, it is detected.
   */
  format?: Format | null;
  /**
   * Lowers the bound on the solver's work, in steps.
   */
  budget?: number | null;
  /**
   * With `data`, also reply with the position that was read.
   */
  echo?: boolean | null;
  /**
   * Also reply with the odds as a frontend writes them on the cells.
   */
  percents?: boolean | null;
  /**
   * With `data`, which of the file's games to read, from 0.
   */
  index?: number | null;
  /**
   * The sides beyond which the board may go on. With any, it needs no `mines`.
   */
  cut?: Side[] | null;
}
/**
 * Gives the simplest safe move, or else the guess most likely to win, with its reason.
 */
export interface HintRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "hint";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * A position in place of a game: rows of `#`, `F`, `?` (all covered), counts, and `*` or `@` for a mine that the player has been shown.
   */
  board?: string[] | null;
  /**
   * The total of mines, flagged or not: for `board`, or for `data` that gives none.
   */
  mines?: number | null;
  /**
   * A position in place of a game: any file, a drawn position or a save too.
   */
  data?: string | null;
  /**
   * With `data`, how it holds the file. The default is `text`.
   */
  encoding?: DataEncoding | null;
  /**
   * With `data`, the file's format. Absent, it is detected.
   */
  format?: Format | null;
  /**
   * Lowers the bound on the solver's work, in steps.
   */
  budget?: number | null;
  /**
   * Of the simplest proofs, give the one nearest to this cell.
   */
  near?: Cell | null;
  /**
   * How long to think about a guess. The default is `fast`.
   */
  effort?: Effort | null;
  /**
   * With `data`, which of the file's games to read, from 0.
   */
  index?: number | null;
  /**
   * The sides beyond which the board may go on. With any, it needs no `mines`.
   */
  cut?: Side[] | null;
}
/**
 * Says whether one covered cell is safe or a mine, and proves it.
 */
export interface ExplainRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "explain";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * A position in place of a game: rows of `#`, `F`, `?` (all covered), counts, and `*` or `@` for a mine that the player has been shown.
   */
  board?: string[] | null;
  /**
   * The total of mines, flagged or not: for `board`, or for `data` that gives none.
   */
  mines?: number | null;
  /**
   * A position in place of a game: any file, a drawn position or a save too.
   */
  data?: string | null;
  /**
   * With `data`, how it holds the file. The default is `text`.
   */
  encoding?: DataEncoding | null;
  /**
   * With `data`, the file's format. Absent, it is detected.
   */
  format?: Format | null;
  /**
   * Lowers the bound on the solver's work, in steps.
   */
  budget?: number | null;
  /**
   * The covered cell's row, from 0 at the top.
   */
  row: number;
  /**
   * Its column, from 0 at the left.
   */
  col: number;
  /**
   * With `data`, which of the file's games to read, from 0.
   */
  index?: number | null;
  /**
   * The sides beyond which the board may go on. With any, it needs no `mines`.
   */
  cut?: Side[] | null;
}
/**
 * Gives the chance of winning, and what the best moves or some given cells are worth.
 */
export interface EvaluateRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "evaluate";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * A position in place of a game: rows of `#`, `F`, `?` (all covered), counts, and `*` or `@` for a mine that the player has been shown.
   */
  board?: string[] | null;
  /**
   * The total of mines, flagged or not: for `board`, or for `data` that gives none.
   */
  mines?: number | null;
  /**
   * A position in place of a game: any file, a drawn position or a save too.
   */
  data?: string | null;
  /**
   * With `data`, how it holds the file. The default is `text`.
   */
  encoding?: DataEncoding | null;
  /**
   * With `data`, the file's format. Absent, it is detected.
   */
  format?: Format | null;
  /**
   * Lowers the bound on the solver's work, in steps.
   */
  budget?: number | null;
  /**
   * The number of best moves to list. The default is 5.
   */
  top?: number | null;
  /**
   * In place of `top`, the covered cells to rate.
   */
  cells?: Cell[] | null;
  /**
   * How long to think about a guess. The default is `fast`.
   */
  effort?: Effort | null;
  /**
   * With `data`, which of the file's games to read, from 0.
   */
  index?: number | null;
  /**
   * The sides beyond which the board may go on. With any, it needs no `mines`.
   */
  cut?: Side[] | null;
}
/**
 * Gives the verdict on a finished game, grades its moves, and says where the time went.
 */
export interface ReviewRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "review";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * Lowers the bound on the solver's work for each move, in steps.
   */
  budget?: number | null;
  /**
   * Also reply with the points of a graph.
   */
  curve?: boolean | null;
  /**
   * How long to think about each guess. The default is `fast`.
   */
  effort?: Effort | null;
}
/**
 * Gives the statistics of a dealt game: 3BV, ZiNi, clicks and rates.
 */
export interface StatsRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "stats";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Deals a board and rates it, without beginning a game.
 */
export interface GenerateRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "generate";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * A classic board, in place of `rows`, `cols` and `mines`. The default is `beginner`.
   */
  preset?: Preset | null;
  /**
   * The number of rows, given with `cols` and `mines`.
   */
  rows?: number | null;
  /**
   * The number of columns, given with `rows` and `mines`.
   */
  cols?: number | null;
  /**
   * The number of mines. It must leave room for what `first_click` promises.
   */
  mines?: number | null;
  /**
   * With the size, the rule and the first open, this fixes the board. Absent, one is drawn.
   */
  seed?: number | null;
  /**
   * The default is `safe`, or `opening` with `no_guess`.
   */
  first_click?: FirstClick | null;
  /**
   * Deal a board that logic alone clears from the first open.
   */
  no_guess?: boolean | null;
  /**
   * The first open. The default is the one that wins most often.
   */
  start?: Cell | null;
  /**
   * Also give the positions that need more than one clue, with their answers.
   */
  puzzles?: boolean | null;
  /**
   * Also win when the flags are exactly on the mines.
   */
  win_by_flags?: boolean | null;
  /**
   * Deal a no-guess board of exactly this level.
   */
  difficulty?: Level | null;
  /**
   * The fewest rounds that need that level: 1 by default, or `auto` for as many as suit the board's size.
   */
  min_rounds?: (number | "auto") | null;
  /**
   * What becomes of a guess. The default is `chance`, the classic game.
   */
  guesses?: Guesses | null;
}
/**
 * Says how hard a board is for logic, and gives its puzzles.
 */
export interface RateRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "rate";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * A layout in place of a game, as `new` takes it.
   */
  layout?: string[] | null;
  /**
   * The first open. The default is that of the game or the file.
   */
  start?: Cell | null;
  /**
   * A file in place of a game: a layout, a replay or a save.
   */
  data?: string | null;
  /**
   * With `data`, how it holds the file. The default is `text`.
   */
  encoding?: DataEncoding | null;
  /**
   * With `data`, the file's format. Absent, it is detected.
   */
  format?: Format | null;
  /**
   * With `data`, the total of mines, for a drawn position that does not give it.
   */
  mines?: number | null;
  /**
   * With `data`, which of the file's games to read, from 0.
   */
  index?: number | null;
  /**
   * Also give the positions that need more than one clue, with their answers.
   */
  puzzles?: boolean | null;
}
/**
 * Gives the whole game as a JSON object, for `load`.
 */
export interface SaveRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "save";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Brings back a saved game, in place of any other of that name.
 */
export interface LoadRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "load";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * What `save` gave, in this release or an earlier one.
   */
  save: {
    [k: string]: unknown;
  };
}
/**
 * Says what a file holds and how it was read, and changes nothing.
 */
export interface InspectRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "inspect";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * The file.
   */
  data: string;
  /**
   * The file's format. Absent, it is detected.
   */
  format?: Format | null;
  /**
   * How `data` holds the file. The default is `text`.
   */
  encoding?: DataEncoding | null;
  /**
   * The total of mines, for a drawn position that does not give it.
   */
  mines?: number | null;
  /**
   * Which of the file's games to read, from 0. The default is the first.
   */
  index?: number | null;
}
/**
 * Begins a game from a file in one of the community's formats.
 */
export interface ImportRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "import";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  /**
   * The file.
   */
  data: string;
  /**
   * The file's format. Absent, it is detected.
   */
  format?: Format | null;
  /**
   * How `data` holds the file. The default is `text`.
   */
  encoding?: DataEncoding | null;
  /**
   * The total of mines, for a drawn position that does not give it.
   */
  mines?: number | null;
  /**
   * Also win when the flags are exactly on the mines. A save keeps its own rules.
   */
  win_by_flags?: boolean | null;
  /**
   * Make it a no-guess game, if logic clears the board from the file's first open.
   */
  no_guess?: boolean | null;
  /**
   * Which of the file's games to read, from 0. The default is the first.
   */
  index?: number | null;
}
/**
 * Writes the game's layout or position in one of the community's formats.
 */
export interface ExportRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "export";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
  format: ExportFormat;
}
/**
 * Frees a game.
 */
export interface CloseRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "close";
  /**
   * The game's name. The default is the empty string.
   */
  game?: string | null;
}
/**
 * Replies, then ends the process.
 */
export interface QuitRequest {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: (string | number) | null;
  /**
   * The command.
   */
  cmd: "quit";
}
/**
 * Names the engine, and lists its commands, presets and limits.
 */
export interface HelloReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "hello";
  /**
   * The engine's name.
   */
  name: string;
  /**
   * The engine's release.
   */
  version: string;
  /**
   * The protocol's number.
   */
  protocol: number;
  /**
   * The name of every command.
   */
  commands: string[];
  /**
   * The classic boards, by name.
   */
  presets: {
    [k: string]: Dimensions;
  };
  limits: Limits;
}
/**
 * A board's size and mine total.
 */
export interface Dimensions {
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
}
/**
 * What the engine accepts at most. Later releases may raise these and name more.
 */
export interface Limits {
  /**
   * Rows of a board.
   */
  rows: number;
  /**
   * Columns of a board.
   */
  cols: number;
  /**
   * Bytes in a request line, without its line ending.
   */
  line_bytes: number;
  /**
   * Bytes in an `id` or a `game`.
   */
  name_bytes: number;
  /**
   * Moves in one game's history.
   */
  moves: number;
  /**
   * Games open at once.
   */
  games: number;
  /**
   * Cells over all open games.
   */
  total_cells: number;
  /**
   * Moves over all open games.
   */
  total_moves: number;
  /**
   * Steps of the solver for one request, and the default `budget`.
   */
  budget: number;
}
/**
 * Begins a game, in place of any other of that name.
 */
export interface NewReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "new";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
}
/**
 * What is told once a game is over, and only then.
 */
export interface GameResult {
  /**
   * Rows of `*` and counts. It can be sent back as a `layout`.
   */
  solution: string[];
  start: Cell;
  /**
   * 3BV: the fewest opens that clear the board.
   */
  bbbv: number;
  /**
   * The part of the 3BV that was done.
   */
  solved_bbbv: number;
  /**
   * The opens, flags and chords in the history.
   */
  clicks: number;
  /**
   * Whether the player had help.
   */
  assisted: boolean;
  /**
   * The board's seed, unless the origin is `layout`.
   */
  seed?: number;
}
/**
 * Opens a covered cell. A zero opens its neighbours too.
 */
export interface OpenReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "open";
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Every cell whose character changed, once, in row order.
   */
  changed: Change[];
}
/**
 * A cell and the character that it now shows.
 */
export interface Change {
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  /**
   * The character, as in `board`.
   */
  cell: string;
}
/**
 * Sets or removes the mark on a covered cell.
 */
export interface FlagReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "flag";
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Every cell whose character changed, once, in row order.
   */
  changed: Change[];
}
/**
 * Opens the unflagged neighbours of an open cell whose count equals the flags around it.
 */
export interface ChordReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "chord";
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Every cell whose character changed, once, in row order.
   */
  changed: Change[];
}
/**
 * Takes back the last move that changed a cell.
 */
export interface UndoReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "undo";
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Every cell whose character changed, once, in row order.
   */
  changed: Change[];
}
/**
 * Shows the game as it stands.
 */
export interface StateReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "state";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
}
/**
 * Begins again on the same mines.
 */
export interface RestartReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "restart";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
}
/**
 * Copies a game under another name, whole or up to some move.
 */
export interface CopyReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "copy";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
}
/**
 * Lists the accepted moves.
 */
export interface HistoryReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "history";
  /**
   * Each accepted move, oldest first.
   */
  moves: PastMove[];
  /**
   * With `mouse`, where a replay's pointer was over the board, from the first open on.
   */
  mouse?: MousePoint[];
}
/**
 * An accepted move.
 */
export interface PastMove {
  cmd: MoveCommand;
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  mark?: Mark;
  /**
   * The game's clock when the move was made.
   */
  at_ms: number;
}
/**
 * Where the pointer was at one time.
 */
export interface MousePoint {
  /**
   * The game's clock.
   */
  at_ms: number;
  /**
   * Cells from the board's left edge, so that 0.5 is the middle of the first column.
   */
  x: number;
  /**
   * Cells from the board's top edge.
   */
  y: number;
}
/**
 * Stops the clock until `resume`, a move or `undo`.
 */
export interface PauseReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "pause";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
}
/**
 * Lets a paused clock run again.
 */
export interface ResumeReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "resume";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
}
/**
 * Gives the chance of a mine in every cell, and the cells that are certain.
 */
export interface AnalyzeReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "analyze";
  /**
   * Each row's chances of a mine, with all layouts that fit equally likely; 0 for open cells.
   */
  probabilities: number[][];
  /**
   * The covered cells that are proved safe, in row order.
   */
  safe_cells: Cell[];
  /**
   * The cells that are proved to be mines, in row order.
   */
  mine_cells: Cell[];
  /**
   * False if the position is cut or the budget ran out, so that the chances are estimates. In the second case the lists may lack some proofs.
   */
  exact: boolean;
  /**
   * With `echo`, the position that was read: rows of `#`, `F`, `?` and counts.
   */
  board?: string[];
  /**
   * With `echo`, its total of mines.
   */
  mines?: number;
  /**
   * With `percents`, each row's risks of an open, in whole percent: 0 or 100 only for a certainty. Before a game's first open they follow its rules, so they may all be 0.
   */
  percents?: number[][];
  /**
   * With `percents`, the chance that the cells far from any count share, if they are so many that it is better said once than written on each.
   */
  usual_risk?: number;
  /**
   * A sentence for each line of `data` that was passed over and each choice that was made in reading it. Absent if there are none.
   */
  notes?: string[];
}
/**
 * Gives the simplest safe move, or else the guess most likely to win, with its reason.
 */
export interface HintReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "hint";
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  /**
   * The cell's chance of a mine.
   */
  risk: number;
  kind: HintKind;
  /**
   * A sentence that a player can follow. The wording may improve.
   */
  reason: string;
  /**
   * The counts that the reason uses, in row order.
   */
  witnesses: Cell[];
  /**
   * False if the position is cut, or the budget ran out and `risk` is an estimate.
   */
  exact: boolean;
  /**
   * For a safe cell, its proof in order. A first open needs no step.
   */
  steps?: Step[];
  /**
   * For a guess, the chance of winning the game by it.
   */
  win_chance?: number;
  /**
   * The flags on cells that the steps prove safe, in row order.
   */
  wrong_flags: Cell[];
  /**
   * A sentence for each line of `data` that was passed over and each choice that was made in reading it. Absent if there are none.
   */
  notes?: string[];
}
/**
 * One deduction in a proof, which a person can check.
 */
export interface Step {
  /**
   * The open cells that it uses, in row order. With what earlier steps proved, they prove it.
   */
  counts: Cell[];
  /**
   * Whether it also needs the number of mines left.
   */
  uses_total: boolean;
  /**
   * The cells that it proves to be mines and no earlier step did, in row order.
   */
  mines: Cell[];
  /**
   * The cells that it proves safe, in row order.
   */
  safe: Cell[];
  /**
   * A sentence that calls the counts A, B, C in the order of `counts`. The wording may improve.
   */
  text: string;
  rule: Rule;
  /**
   * The name by which players know it, such as `1-2` or `1-2-1`, if it has one.
   */
  pattern?: string;
  /**
   * True if it proves only mines that are flagged already, so that a frontend may pass over it.
   */
  flagged: boolean;
}
/**
 * Says whether one covered cell is safe or a mine, and proves it.
 */
export interface ExplainReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "explain";
  kind: Certainty;
  /**
   * Its chance of a mine: 0 or 1 only if that is proved.
   */
  risk: number;
  /**
   * False if the position is cut, or the budget ran out and `risk` is an estimate.
   */
  exact: boolean;
  /**
   * A sentence that a player can follow.
   */
  text: string;
  /**
   * The proof, in order; the last step proves this very cell. There is none for an unknown cell, a first open, or a mine that the player has been shown.
   */
  steps?: Step[];
  /**
   * The flags on cells that the steps prove safe, in row order.
   */
  wrong_flags: Cell[];
  /**
   * A sentence for each line of `data` that was passed over and each choice that was made in reading it. Absent if there are none.
   */
  notes?: string[];
}
/**
 * Gives the chance of winning, and what the best moves or some given cells are worth.
 */
export interface EvaluateReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "evaluate";
  /**
   * The chance of winning from here with the engine's play.
   */
  win_chance: number;
  /**
   * The moves, best first. A proved safe cell has the position's own chance.
   */
  moves: RatedMove[];
  basis: Basis;
  /**
   * False if the budget ran out and the risks are estimates.
   */
  exact: boolean;
  /**
   * A sentence for each line of `data` that was passed over and each choice that was made in reading it. Absent if there are none.
   */
  notes?: string[];
}
/**
 * A cell to open, and what opening it is worth.
 */
export interface RatedMove {
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  /**
   * Its chance of a mine.
   */
  risk: number;
  /**
   * The chance of winning by opening it, and playing on as the engine does.
   */
  win_chance: number;
}
/**
 * Gives the verdict on a finished game, grades its moves, and says where the time went.
 */
export interface ReviewReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "review";
  /**
   * Each open or chord that changed a cell, oldest first.
   */
  moves: GradedMove[];
  /**
   * False if the budget ran out, so that some risks and grades are estimates.
   */
  exact: boolean;
  /**
   * The chance of a win before the first open.
   */
  start_chance: number;
  /**
   * The sum of the guesses' losses.
   */
  loss: number;
  /**
   * What makes `start_chance - loss + luck` equal 1 for a win and 0 for a loss.
   */
  luck: number;
  verdict: Verdict;
  /**
   * How many moves have `mistake`.
   */
  mistakes: number;
  /**
   * The sum of their losses.
   */
  mistakes_cost: number;
  /**
   * A sentence about the mistakes. The wording may improve.
   */
  mistakes_text: string;
  /**
   * A line that says what the luck was, unless good play always wins. The wording may improve.
   */
  luck_text?: string;
  /**
   * Whether logic alone could not have cleared the board from its first open, if that is known.
   */
  needs_guess?: boolean;
  /**
   * For an imported replay, the mode that its file names.
   */
  mode?: string;
  /**
   * The five longest waits before a move, longest first.
   */
  pauses: Pause[];
  /**
   * The median wait before a move.
   */
  median_think_ms: number;
  /**
   * The time lost and the mistakes made for each rule and pattern, costliest first.
   */
  logic_costs: LogicCost[];
  /**
   * With `curve`, the win chance and the pace from the start to the result.
   */
  curve?: CurvePoint[];
}
/**
 * A move, judged by what the player could see when making it.
 */
export interface GradedMove {
  /**
   * Its place in `history`, from 0.
   */
  index: number;
  cmd: MoveCommand;
  /**
   * The row, from 0 at the top.
   */
  row: number;
  /**
   * The column, from 0 at the left.
   */
  col: number;
  /**
   * The chance of a mine in the cell, or in any cell that a chord opens.
   */
  risk: number;
  grade: Grade;
  /**
   * False if its risk or its grade is an estimate.
   */
  exact: boolean;
  best?: RatedMove;
  /**
   * For a guess, the chance of winning the game by it.
   */
  win_chance?: number;
  /**
   * For a guess, how much less that is than the best move's.
   */
  loss?: number;
  /**
   * Whether it was a worse or needless guess that gave something away.
   */
  mistake: boolean;
  /**
   * For a guess, a sentence or two about it. The wording may improve.
   */
  text?: string;
  ruling?: Ruling;
  /**
   * The time since the last move that opened a cell.
   */
  think_ms: number;
}
/**
 * Whether a game was won, or lost by bad luck or by a mistake.
 */
export interface Verdict {
  kind: VerdictKind;
  /**
   * A sentence or two for the player. It counts moves from 1. The wording may improve.
   */
  text: string;
  /**
   * After a loss, the fatal move's place in the history, from 0.
   */
  index?: number;
  cause?: Cause;
  mine?: Cell;
  /**
   * If that mine was proved, its proof in the position before the move.
   */
  steps?: Step[];
  /**
   * After a fatal chord, the wrong flags that it trusted.
   */
  wrong_flags?: Cell[];
}
/**
 * A long wait before a move.
 */
export interface Pause {
  /**
   * The move's place in the history, from 0.
   */
  index: number;
  /**
   * The time since the last move that opened a cell.
   */
  think_ms: number;
  rule?: Rule;
  /**
   * That step's name among players, if it has one.
   */
  pattern?: string;
  safe?: Cell;
  /**
   * Such as "2.1 s, with a 1-2 on the board". The wording may improve.
   */
  text: string;
}
/**
 * What one kind of logic cost a player.
 */
export interface LogicCost {
  rule?: Rule;
  /**
   * That step's name among players, if it has one.
   */
  pattern?: string;
  /**
   * The waits of more than three times the game's median, at which it was the simplest proof.
   */
  slow_moves: number;
  /**
   * The time by which those waits passed the median.
   */
  lost_ms: number;
  /**
   * The mistakes that it would have prevented.
   */
  mistakes: number;
}
/**
 * The state of a game after some of its moves.
 */
export interface CurvePoint {
  /**
   * The number of moves made, which is the `index` of the next one.
   */
  index: number;
  /**
   * The chance of a win from here.
   */
  win_chance: number;
  /**
   * The clock at the last of those moves.
   */
  at_ms: number;
  /**
   * The 3BV solved so far.
   */
  solved_bbbv: number;
  /**
   * The 3BV solved each second over about the last tenth of the game's time; 0 at the start.
   */
  pace: number;
}
/**
 * Gives the statistics of a dealt game: 3BV, ZiNi, clicks and rates.
 */
export interface StatsReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "stats";
  /**
   * 3BV: the fewest opens that clear the board.
   */
  bbbv: number;
  /**
   * The part of the 3BV that is done.
   */
  solved_bbbv: number;
  /**
   * The groups of touching zeros.
   */
  openings: number;
  /**
   * The groups of touching safe cells that no opening opens.
   */
  islands: number;
  /**
   * Greedy ZiNi: about the fewest clicks, with flags and chords, for one who knows the mines.
   */
  zini: number;
  /**
   * ZiNi for one who begins with the openings, and chords only cells that are already open.
   */
  human_zini: number;
  /**
   * Left clicks: opens. In a replay, each kind of click includes those that did nothing.
   */
  left: number;
  /**
   * Right clicks: marks.
   */
  right: number;
  /**
   * Double clicks: chords.
   */
  double: number;
  /**
   * Opens of a safe cell, chords that opened something, and mines flagged, each mine once.
   */
  effective: number;
  /**
   * The game's clock.
   */
  seconds: number;
  /**
   * Solved 3BV a second.
   */
  bbbv_per_second?: number;
  /**
   * Solved 3BV a click, also called IOE.
   */
  efficiency?: number;
  /**
   * The share of the clicks that were effective.
   */
  correctness?: number;
  /**
   * Solved 3BV an effective click.
   */
  throughput?: number;
  /**
   * The time that the whole board would take at this pace.
   */
  estimated_seconds?: number;
}
/**
 * Deals a board and rates it, without beginning a game.
 */
export interface GenerateReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "generate";
  /**
   * Rows of `*` and `.`, which `new` takes.
   */
  layout: string[];
  start: Cell;
  /**
   * The seed that was given or drawn.
   */
  seed: number;
  difficulty: Difficulty;
  rounds: Rounds;
  /**
   * False if the budget ran out. The rounds may then be miscounted, and a board that is rated `guess` may need none.
   */
  exact: boolean;
  /**
   * With `"puzzles":true`, the position before each round above easy.
   */
  puzzles?: Puzzle[];
}
/**
 * How often play needs each level above easy. A round takes all that its level proves at once.
 */
export interface Rounds {
  /**
   * The rounds that need two clues at once.
   */
  medium: number;
  /**
   * The rounds that need three clues at once.
   */
  hard: number;
  /**
   * The rounds that need more than three clues at once.
   */
  evil: number;
}
/**
 * A position in which no single clue proves anything, with its answer.
 */
export interface Puzzle {
  difficulty: Level;
  /**
   * One string a row: counts, `F` for the mines that are known already, and `#`.
   */
  board: string[];
  /**
   * The board's total of mines, flagged ones included.
   */
  mines: number;
  /**
   * Every `#` that logic of any level proves safe, in row order. There may be none.
   */
  safe_cells: Cell[];
  /**
   * Every `#` that logic of any level proves a mine, in row order. There may be none.
   */
  mine_cells: Cell[];
}
/**
 * Says how hard a board is for logic, and gives its puzzles.
 */
export interface RateReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "rate";
  difficulty: Difficulty;
  rounds: Rounds;
  /**
   * False if the budget ran out. The rounds may then be miscounted, and a board that is rated `guess` may need none.
   */
  exact: boolean;
  /**
   * With `"puzzles":true`, the position before each round above easy.
   */
  puzzles?: Puzzle[];
  /**
   * A sentence for each line of `data` that was passed over and each choice that was made in reading it. Absent if there are none.
   */
  notes?: string[];
}
/**
 * Gives the whole game as a JSON object, for `load`.
 */
export interface SaveReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "save";
  /**
   * The whole game, for `load`. Apart from `format`, its fields are the engine's own.
   */
  save: {
    [k: string]: unknown;
  };
}
/**
 * Brings back a saved game, in place of any other of that name.
 */
export interface LoadReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "load";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
}
/**
 * Says what a file holds and how it was read, and changes nothing.
 */
export interface InspectReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "inspect";
  format: Format;
  kind: FileKind;
  /**
   * The board's height.
   */
  rows: number;
  /**
   * The board's width.
   */
  cols: number;
  /**
   * What a player sees, for a position: rows of `#`, `F`, `?` and counts.
   */
  board?: string[];
  /**
   * The total of mines, unless neither the file nor the request gives it.
   */
  mines?: number;
  /**
   * Without `mines`, the usual total for a board of this size, if it has one.
   */
  likely_mines?: number;
  /**
   * A sentence for each line that was passed over and each choice that was made.
   */
  notes: string[];
  /**
   * How many games or boards the file holds. The other fields describe the one at `index`.
   */
  games: number;
  /**
   * The player that a replay names. It is the file's own text.
   */
  player?: string;
  /**
   * The program that recorded a replay. It is the file's own text.
   */
  program?: string;
  /**
   * The kind of game, by Metasweeper's name for it, such as `classic`, `upk` or `cheat`.
   */
  mode?: string;
  /**
   * When a replay's game began, in ISO 8601. A local time has no offset.
   */
  played_at?: string;
  grid?: PixelGrid;
  /**
   * The cells of a picture that the reader is not sure of. They are read as covered.
   */
  doubtful?: Cell[];
  /**
   * The sides at which the board may go on beyond a picture.
   */
  cut?: Side[];
  exploded?: Cell;
}
/**
 * A board's place in a picture, in pixels.
 */
export interface PixelGrid {
  /**
   * The left edge of the first column.
   */
  x: number;
  /**
   * The top edge of the first row.
   */
  y: number;
  /**
   * The distance from one column to the next.
   */
  cell_width: number;
  /**
   * The distance from one row to the next.
   */
  cell_height: number;
}
/**
 * Begins a game from a file in one of the community's formats.
 */
export interface ImportReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "import";
  /**
   * The number of rows.
   */
  rows: number;
  /**
   * The number of columns.
   */
  cols: number;
  /**
   * The number of mines.
   */
  mines: number;
  origin: Origin;
  first_click: FirstClick;
  /**
   * Whether logic alone clears the board from its first open.
   */
  no_guess: boolean;
  difficulty?: Level;
  /**
   * Whether flags exactly on the mines also win.
   */
  win_by_flags: boolean;
  guesses: Guesses;
  status: Status;
  /**
   * Mines minus flags, wrong ones too. It may be negative.
   */
  mines_left: number;
  /**
   * Safe cells that are not yet open.
   */
  safe_left: number;
  /**
   * The game's clock, in milliseconds.
   */
  elapsed_ms: number;
  result?: GameResult;
  /**
   * Whether the clock of a game in play is stopped.
   */
  paused: boolean;
  /**
   * True for good after `undo`, or after a command that tells of covered cells during the game.
   */
  assisted: boolean;
  /**
   * One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
   */
  board: string[];
  /**
   * A sentence for each line of `data` that was passed over and each choice that was made in reading it. Absent if there are none.
   */
  notes?: string[];
}
/**
 * Writes the game's layout or position in one of the community's formats.
 */
export interface ExportReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "export";
  /**
   * The file's text, or its bytes in base64.
   */
  data: string;
  encoding?: DataEncoding;
}
/**
 * Frees a game.
 */
export interface CloseReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "close";
}
/**
 * Replies, then ends the process.
 */
export interface QuitReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: true;
  /**
   * The command.
   */
  cmd: "quit";
}
/**
 * A refused request.
 */
export interface ErrorReply {
  /**
   * The client's label for a request, echoed in its reply.
   */
  id?: string | number;
  /**
   * Whether the request was accepted.
   */
  ok: false;
  error: Refusal;
}
/**
 * Why a request was refused. A refused request changes nothing.
 */
export interface Refusal {
  code: ErrorCode;
  /**
   * What was wrong and what would be right, for a person. The wording may improve.
   */
  message: string;
  /**
   * The field that is wrong, when only one is.
   */
  field?: string;
  cell?: Cell;
}
