// These tests give the page screenshots of itself, most of them scaled and saved as JPEG.
import { expect } from "@playwright/test";
import { ask, saved } from "./engine.js";
import { middleOf, test } from "./player.js";

const GAME = {
  cmd: "new",
  rows: 16,
  cols: 16,
  mines: 40,
  seed: 7,
  first_click: "opening",
  start: { row: 8, col: 8 },
};

/** Loads a game on the page, and returns its board. */
async function begin(player, game = GAME) {
  await player.visit();
  await player.paste(saved(game));
  await expect(player.caption).toContainText(`${game.rows} × ${game.cols}`);
  return player.board();
}

/** Returns a JPEG of the whole window, or of the part of it in `clip`. */
async function screenshot(page, scale, clip = { x: 0, y: 0, ...page.viewportSize() }) {
  await page.mouse.move(0, 0);
  const browser = await page.context().newCDPSession(page);
  const picture = { format: "jpeg", quality: 75, clip: { ...clip, scale } };
  return Buffer.from((await browser.send("Page.captureScreenshot", picture)).data, "base64");
}

test("a screenshot is read, and only then is the reader downloaded @both", async ({
  player,
  page,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  const board = await begin(player);
  const picture = await screenshot(page, player.hasTouch ? 1.7 : 0.8);
  expect(requests.join()).not.toContain("pictures");
  await player.drop("shot.jpg", picture);
  await expect(player.caption).toHaveText("Picture: 16 × 16, 40 mines");
  await player.sees(board);
  await expect(player.notes).toContainText(/The ticked cell.*Win chance.*taken to be 40/);
  const hinted = page.getByRole("gridcell", { name: "ticked" });
  await expect(hinted).toHaveAccessibleName("covered, ticked as safe");
  expect(await page.locator("#picture").boundingBox()).toEqual(
    await page.getByRole("grid").boundingBox(),
  );
  expect(requests.join()).toContain("pictures");
  const isOwnFile = (request) => /^GET (data:|http:\/\/127\.0\.0\.1:\d+\/dist\/)/.test(request);
  expect(requests.filter((request) => !isOwnFile(request))).toEqual([]);
});

test("a pasted screenshot's cells and total can be corrected", async ({ player, page }) => {
  const board = await begin(player);
  await player.pastePicture(await page.screenshot());
  await expect(player.caption).toContainText("Picture");
  await player.open(8, 8);
  await player.press("8");
  await expect(player.notes).toContainText("This position is impossible");
  await player.open(8, 8);
  await player.press("0");
  await player.sees(board);
  await player.press("Total");
  await expect(player.total).toHaveValue("40");
  await player.total.fill("45");
  await player.press("Analyse");
  await expect(player.caption).toHaveText("Picture: 16 × 16, 45 mines");
  await player.reload();
  await expect(player.caption).toHaveText("Position: 16 × 16, 45 mines");
});

test("a crop needs no total and has no link, until its sides are corrected", async ({
  player,
  page,
}) => {
  const board = await begin(player);
  const [from, to] = await Promise.all([player.cell(2, 0), player.cell(15, 14)].map(middleOf));
  const clip = { ...from, width: to.x - from.x, height: to.y - from.y };
  await player.drop("crop.jpg", await screenshot(page, 1.2, clip));
  await expect(player.caption).toHaveText("Part of a board: 12 × 13");
  await player.sees(board.slice(3, 15).map((row) => row.slice(1, 14)));
  await expect(page.getByRole("button", { name: "goes on", pressed: true })).toHaveCount(4);
  await expect(player.notes).toContainText("The ticked cell is safe");
  await expect(player.notes).not.toContainText("Win chance");
  expect(page.url()).not.toContain("#");
  for (const side of ["above", "below", "to the left", "to the right"]) {
    await player.press(`The board goes on ${side}`);
  }
  await player.total.fill("30");
  await player.press("Analyse");
  await expect(player.caption).toHaveText("Picture: 12 × 13, 30 mines");
  // The counts on its rim need the neighbours that were cut off.
  await expect(player.notes).toContainText("This position is impossible");
});

test("a size with no usual total is shown while the total is left open", async ({
  player,
  page,
}) => {
  await begin(player, { ...GAME, rows: 14, mines: 35 });
  await player.drop("shot.jpg", await screenshot(page, 1));
  await expect(player.total).toHaveValue("");
  await player.press("Cancel");
  await expect(player.notes).toContainText("The odds need the total");
  await player.press("Total");
  await player.total.fill("35");
  await player.press("Analyse");
  await expect(player.notes).toContainText(/The ticked cell.*Win chance/);
});

test("a lost game's screenshot says whether the mine could have been known", async ({
  player,
  page,
}) => {
  await begin(player);
  const { mine_cells, probabilities } = ask(GAME, { cmd: "analyze" });
  const layout = ask(GAME, { cmd: "export", format: "grid" }).data.replaceAll("\n", "");
  const hidden = probabilities.flat().findIndex((risk, at) => risk < 1 && layout[at] === "*");
  const losses = [
    [[mine_cells[0].row, mine_cells[0].col], /You could have known.*The ringed cell is a mine/],
    [
      [Math.floor(hidden / 16), hidden % 16],
      /No count here proved that mine.*The ticked cell is safe/,
    ],
  ];
  for (const [cell, answer] of losses) {
    await player.open(...cell);
    await expect(player.notes).toContainText("Lost");
    await player.drop("lost.jpg", await screenshot(page, 1.25));
    await expect(player.notes).toContainText(answer);
    await expect(player.cell(...cell)).toHaveAccessibleName(/ringed as a mine|the cell that lost/);
    await player.press("Back to your game");
    await player.press("Undo");
  }
});

test("a picture that cannot be read leaves the game", async ({ player, page }) => {
  const board = await begin(player);
  const header = await screenshot(page, 1, { x: 0, y: 0, width: 1280, height: 70 });
  await player.drop("header.jpg", header);
  await expect(player.notices).toContainText(/Cannot open header.jpg: .*board/);
  await player.drop("cut.png", (await page.screenshot()).subarray(0, 5000));
  await expect(player.notices).toContainText(/Cannot open cut.png: .*(cut|damaged)/);
  await page.route(/pictures.*\.wasm$/, (route) => route.abort());
  await player.drop("header.jpg", header);
  await expect(player.notices).toContainText("cannot load the engine");
  await player.sees(board);
});
