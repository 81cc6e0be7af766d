// This mode shows a position with no layout behind it, which can be analysed but not played.
import { type Cell, type Engine, type InspectReply, RequestError, type Side } from "minewire";
import { Advice } from "./advice";
import { sentence, size } from "./format";
import { positionLink } from "./links";
import { BUDGET, orRefusal, type Target } from "./requests";
import { type Board, type Links, type Mode, mark, type Note, type Scene } from "./scene";

/** A position may ask the player these questions. Each resolves to undefined if cancelled. */
export interface Questions {
  askMines(board: Board, offer?: number, error?: string): Promise<number | undefined>;
  /** Asks what a cell really shows, when the picture reader took it for `symbol`. */
  askSymbol(symbol: string): Promise<string | undefined>;
}

export class Position implements Mode {
  protected readonly advice: Advice;
  protected board: Board;
  protected mines: number | undefined;
  /** The board may continue beyond these sides. If there are any, the mine total is not used. */
  protected cut: Side[];

  constructor(
    protected readonly engine: Engine,
    protected readonly file: InspectReply,
    protected readonly questions: Questions,
  ) {
    this.board = file.board ?? [];
    this.mines = file.mines ?? file.likely_mines;
    this.cut = file.cut ?? [];
    this.advice = new Advice(engine, () => this.target, { wantsOdds: true });
  }

  /** Asks for the mine total if the file has none. It returns false if the player cancels. */
  async begin(): Promise<boolean> {
    // No total can fix a count that cannot be met, so the page shows that count without asking.
    return this.file.mines !== undefined || !!(await this.refusal())?.cell || this.askTotal();
  }

  async scene(): Promise<Scene> {
    const { board } = this;
    const mines = this.cut.length > 0 ? undefined : this.mines;
    const refusal = await this.refusal();
    return {
      caption: `Position: ${size(board, mines)}`,
      board,
      minesLeft: mines === undefined ? mines : mines - (board.join("").match(/F/g)?.length ?? 0),
      notes: refusal ? [impossibleNote(refusal, mines)] : await this.advice.notes(board),
      actions: {
        ...(this.cut.length === 0 && { total: () => this.askTotal() }),
        ...(!refusal && this.advice.actions()),
      },
      pressed: this.advice.pressed,
      address: (await this.links()).position ?? "",
      touch: (gesture, cell) => gesture === "flag" || this.touch(cell, !refusal),
    };
  }

  /** A cropped position has no link, since dropping its cut sides would give false proofs. */
  async links(): Promise<Links> {
    if (this.cut.length > 0 || this.mines === undefined) return {};
    return { position: positionLink(this.board, this.mines) };
  }

  protected get target(): Target {
    const { board, cut, mines = 0 } = this;
    return cut.length > 0 ? { board, cut } : { board, mines };
  }

  protected async touch(cell: Cell, isPossible: boolean): Promise<void> {
    if (isPossible) await this.advice.explain(cell);
  }

  /** This runs after the board, the total or a side has changed. */
  protected async onChange(): Promise<void> {
    this.advice.forget();
  }

  /** Returns the engine's refusal if no layout fits the position. */
  protected async refusal(target = this.target): Promise<RequestError | undefined> {
    const reply = await orRefusal(this.engine.analyze({ ...target, budget: BUDGET }));
    return reply instanceof RequestError ? reply : undefined;
  }

  /** Asks until the player gives a total that fits. It returns false if the player cancels. */
  protected async askTotal(offer = this.mines, error?: string): Promise<boolean> {
    const mines = await this.questions.askMines(this.board, offer, error);
    if (mines === undefined) return false;
    const refusal = await this.refusal({ board: this.board, mines });
    if (refusal && !refusal.cell) return this.askTotal(mines, refusal.message);
    this.mines = mines;
    await this.onChange();
    return true;
  }
}

/** The engine names a bad count by row and column. The page has no rulers, so it marks the cell. */
function impossibleNote({ cell, message }: RequestError, mines: number | undefined): Note {
  if (!cell && mines === undefined) {
    return { title: "The odds need the total of mines", text: "Total asks for it." };
  }
  const note = { title: "This position is impossible", tone: "bad" } as const;
  if (!cell) return { ...note, text: sentence(message) };
  const text = "No layout of mines meets both the red count and the others.";
  return { ...note, text, marks: mark([cell], "unmet"), focus: cell, reveal: [cell] };
}
