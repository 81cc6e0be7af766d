// This mode shows a position read from a picture. The player may correct its cells and sides.
import type { Cell, Engine, ExplainReply, InspectReply, PixelGrid, Side } from "minewire";
import { size } from "./format";
import { Position, type Questions } from "./position";
import { ignoreRefusal } from "./requests";
import { isSameCell, mark, type Note, type Scene, symbolAt } from "./scene";

/** These notes answer "could I have known?", by what the engine proves of the cell that lost. */
const ANSWERS: Record<ExplainReply["kind"], Note> = {
  mine: {
    title: "You could have known",
    text: "The cell that lost was a proved mine.",
    tone: "bad",
  },
  unknown: { title: "No count here proved that mine", text: "", tone: "doubtful" },
  safe: {
    title: "The reading is wrong",
    text: "It proves the cell that lost to be safe, so correct a cell, a side or the total.",
    tone: "bad",
  },
};

export class Screenshot extends Position {
  #doubtful: Cell[];
  #exploded: Cell | undefined;
  #usualMines: number | undefined;
  /** This is the engine's explanation of the cell that lost. */
  #loss: ExplainReply | undefined;

  constructor(
    engine: Engine,
    file: InspectReply,
    questions: Questions,
    private readonly picture: { image: ImageBitmap; grid: PixelGrid },
  ) {
    super(engine, file, questions);
    this.#doubtful = file.doubtful ?? [];
    this.#exploded = file.exploded;
    this.#usualMines = file.likely_mines;
  }

  /** A picture is shown even with no total, since a side may need correcting first. */
  override async begin(): Promise<boolean> {
    await this.#completeTotal();
    return true;
  }

  override async scene(): Promise<Scene> {
    const scene = await super.scene();
    const flip = (side: Side) => this.#flip(side);
    const caption = this.cut.length > 0 ? "Part of a board" : "Picture";
    return {
      ...scene,
      caption: `${caption}: ${size(this.board, this.cut.length > 0 ? undefined : this.mines)}`,
      notes: [...this.#lossNotes(), ...scene.notes, this.#readingNote()],
      picture: { ...this.picture, cut: this.cut, flip },
    };
  }

  protected override async touch(cell: Cell, isPossible: boolean): Promise<void> {
    if (this.advice.isAsking) return super.touch(cell, isPossible);
    const symbol = await this.questions.askSymbol(symbolAt(this.board, cell));
    if (symbol === undefined) return;
    const cells = [...(this.board[cell.row] ?? "")];
    const isLoss = symbol === "@";
    this.board = this.board.with(cell.row, cells.with(cell.col, isLoss ? "#" : symbol).join(""));
    this.#doubtful = this.#doubtful.filter((other) => !isSameCell(cell, other));
    if (isLoss) this.#exploded = cell;
    else if (isSameCell(cell, this.#exploded)) this.#exploded = undefined;
    await this.onChange();
  }

  /** Shows at once why the cell that lost was a mine, or else a hint. */
  protected override async onChange(): Promise<void> {
    await super.onChange();
    this.#loss = undefined;
    if (await this.refusal()) return;
    this.#loss = this.#exploded && (await this.advice.explain(this.#exploded));
    if (this.#loss?.kind === "mine") return;
    await ignoreRefusal(["game_over"], this.advice.hint(this.#exploded, { keepsOdds: true }));
  }

  async #flip(side: Side): Promise<void> {
    const others = this.cut.filter((other) => other !== side);
    this.cut = others.length < this.cut.length ? others : [...others, side];
    await this.#completeTotal();
  }

  /** A whole board needs a total: the usual one for its size, or else the player's. */
  async #completeTotal(): Promise<void> {
    if (this.cut.length === 0 && this.mines === undefined) {
      const typed = await this.engine.inspect({ data: this.board.join("\n"), format: "position" });
      this.mines = typed.likely_mines;
      this.#usualMines = typed.likely_mines;
      if (this.mines === undefined && (await this.askTotal())) return;
    }
    await this.onChange();
  }

  #lossNotes(): Note[] {
    if (!this.#loss || !this.#exploded) return [];
    const answer = ANSWERS[this.#loss.kind];
    const marks = mark([this.#exploded], "lost");
    return [{ ...answer, text: answer.text || this.#loss.text, marks }];
  }

  /** The reader's own notes hold only until the reading is corrected. */
  #readingNote(): Note {
    const { board, cut, file } = this;
    const isAssumed =
      cut.length === 0 && this.mines !== undefined && this.mines === this.#usualMines;
    const sentences = [
      "Choose a cell or a side to correct it.",
      isAssumed && `The total is taken to be ${this.mines}, as is usual for this size.`,
      this.#doubtful.length > 0 && "A cell that was hard to read has a question mark.",
      cut.length > 0 && "A dashed side may not be the board's edge.",
    ];
    return {
      title: "Read from your picture",
      text: sentences.filter(Boolean).join(" "),
      details: board === file.board && cut === file.cut ? file.notes : [],
      marks: this.#doubtful.map((cell) => ({ ...cell, isDoubtful: true })),
    };
  }
}
