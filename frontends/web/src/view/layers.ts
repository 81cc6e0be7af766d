// What lies under and over the cells: a screenshot with its sides, and the path of a replay's mouse.
import type { Side } from "minewire";
import type { Board, Picture, Point } from "../model/scene";
import { find } from "./dom";

/** Only the board's part of the picture is drawn, and the style sheet stretches it to the cells. */
export function drawPicture(picture: Picture | undefined, board: Board): void {
  find("#layers").classList.toggle("pictured", picture !== undefined);
  if (!picture) return;
  const { image, grid, cut } = picture;
  const [width, height] = [
    grid.cell_width * (board[0]?.length ?? 0),
    grid.cell_height * board.length,
  ];
  const canvas = Object.assign(find<HTMLCanvasElement>("#picture"), { width, height });
  canvas
    .getContext("2d")
    ?.drawImage(image, grid.x, grid.y, width, height, 0, 0, canvas.width, canvas.height);
  for (const button of document.querySelectorAll<HTMLElement>("[data-side]")) {
    button.ariaPressed = `${cut.includes(button.dataset.side as Side)}`;
  }
}

export function drawTrail(trail: Point[], board: Board): void {
  const end = trail.at(-1);
  find("#trail").setAttribute("viewBox", `0 0 ${board[0]?.length} ${board.length}`);
  find("#trail polyline").setAttribute("points", trail.map(({ x, y }) => `${x},${y}`).join(" "));
  find("#trail path").setAttribute("d", end ? `M${end.x},${end.y}h0` : "");
}
