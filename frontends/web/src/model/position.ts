// A position with no mines behind it, which can be studied but not played.
import { type Cell, type Engine, type InspectReply, RequestError, type Side } from "minewire";
import { Advice } from "./advice";
import { BUDGET, orRefusal, type Subject } from "./asking";
import { positionLink } from "./links";
import { type Board, type Links, type Mode, mark, type Note, type Scene } from "./scene";
import { sentence, size } from "./words";

/** The questions that a position has for the player. Each gives nothing if it is cancelled. */
export interface Questions {
  askMines(board: Board, offer?: number, trouble?: string): Promise<number | undefined>;
  /** What a cell that was read as `symbol` really shows. */
  askSymbol(symbol: string): Promise<string | undefined>;
}

export class Position implements Mode {
  protected readonly advice: Advice;
  protected board: Board;
  protected mines: number | undefined;
  /** The sides beyond which the board may go on. With any, the total plays no part. */
  protected cut: Side[];

  constructor(
    protected readonly engine: Engine,
    protected readonly file: InspectReply,
    protected readonly questions: Questions,
  ) {
    this.board = file.board ?? [];
    this.mines = file.mines ?? file.likely_mines;
    this.cut = file.cut ?? [];
    this.advice = new Advice(engine, () => this.subject, { wantsOdds: true });
  }

  /** Whether it can be shown: the file has a total, or the player gives one. */
  async begin(): Promise<boolean> {
    // No total would mend a count that cannot be met, so the player sees that first.
    return this.file.mines !== undefined || !!(await this.fault())?.cell || this.askTotal();
  }

  async scene(): Promise<Scene> {
    const { board } = this;
    const mines = this.cut.length > 0 ? undefined : this.mines;
    const fault = await this.fault();
    return {
      caption: `Position: ${size(board, mines)}`,
      board,
      minesLeft: mines === undefined ? mines : mines - (board.join("").match(/F/g)?.length ?? 0),
      notes: fault ? [faultNote(fault, mines)] : await this.advice.notes(board),
      actions: {
        ...(this.cut.length === 0 && { total: () => this.askTotal() }),
        ...(!fault && this.advice.actions()),
      },
      pressed: this.advice.pressed,
      address: (await this.links()).position ?? "",
      touch: (gesture, cell) => gesture === "flag" || this.touch(cell, !fault),
    };
  }

  /** A link has no place for cut sides, and without them it would prove what is not so. */
  async links(): Promise<Links> {
    if (this.cut.length > 0 || this.mines === undefined) return {};
    return { position: positionLink(this.board, this.mines) };
  }

  protected get subject(): Subject {
    const { board, cut, mines = 0 } = this;
    return cut.length > 0 ? { board, cut } : { board, mines };
  }

  protected async touch(cell: Cell, isPossible: boolean): Promise<void> {
    if (isPossible) await this.advice.explain(cell);
  }

  /** The position is now another. */
  protected async onChange(): Promise<void> {
    this.advice.forget();
  }

  /** Why no layout fits, if none does. */
  protected async fault(subject = this.subject): Promise<RequestError | undefined> {
    const reply = await orRefusal(this.engine.analyze({ ...subject, budget: BUDGET }));
    return reply instanceof RequestError ? reply : undefined;
  }

  /** Asks until the player gives a total that fits, and says whether they did. */
  protected async askTotal(offer = this.mines, trouble?: string): Promise<boolean> {
    const mines = await this.questions.askMines(this.board, offer, trouble);
    if (mines === undefined) return false;
    const fault = await this.fault({ board: this.board, mines });
    if (fault && !fault.cell) return this.askTotal(mines, fault.message);
    this.mines = mines;
    await this.onChange();
    return true;
  }
}

/** The engine's message names a count by its row and column. The page has no rulers, and marks it. */
function faultNote({ cell, message }: RequestError, mines: number | undefined): Note {
  if (!cell && mines === undefined) {
    return { title: "The odds need the total of mines", text: "Total asks for it." };
  }
  const note = { title: "This position is impossible", tone: "bad" } as const;
  if (!cell) return { ...note, text: sentence(message) };
  const text = "No layout of mines meets both the red count and the others.";
  return { ...note, text, marks: mark([cell], "unmet"), focus: cell, sight: [cell] };
}
