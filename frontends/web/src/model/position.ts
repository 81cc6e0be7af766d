// A position with no mines behind it, which can be studied but not played.
import type { Engine } from "minewire";
import { Advice } from "./advice";
import { positionLink } from "./links";
import type { Board, Links, Mode, Scene } from "./scene";
import { size } from "./words";

export class Position implements Mode {
  readonly #advice: Advice;

  constructor(
    engine: Engine,
    private readonly board: Board,
    private readonly mines: number,
  ) {
    this.#advice = new Advice(engine, { board, mines }, { wantsOdds: true });
  }

  async scene(): Promise<Scene> {
    const { board, mines } = this;
    return {
      caption: `Position: ${size(board, mines)}`,
      board,
      minesLeft: mines - (board.join("").match(/F/g)?.length ?? 0),
      notes: await this.#advice.notes(board),
      actions: this.#advice.actions(board),
      showsOdds: this.#advice.showsOdds,
      address: positionLink(board, mines),
    };
  }

  async links(): Promise<Links> {
    return { position: positionLink(this.board, this.mines) };
  }
}
