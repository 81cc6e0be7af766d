// These tests play games by mouse, touch and keyboard.
import { expect } from "@playwright/test";
import { BOARD_LINK, LAYOUT, OPENED, test } from "./player.js";

const CHORDED = ["0002#", "1213#", "#2F2#", "#####", "#####"];

test("a win, with a reload in the middle @both", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.sees(OPENED);
  await player.flag(2, 2);
  await player.open(1, 2);
  await player.sees(CHORDED);
  await player.reload();
  await player.sees(CHORDED);
  await expect(page.getByLabel("Mines left")).toHaveText("3");
  await player.open(4, 4);
  await player.open(2, 4);
  await expect(player.notes).toContainText(/^Won by logic aloneTime.*3BV\/s/);
  await expect(player.button("Unfinished")).toBeHidden();
});

test("a loss, its review, another try, and the way back @both", async ({ player }) => {
  await player.visit(BOARD_LINK);
  await player.open(2, 0);
  await player.sees(["0002*", "1213*", "@#*##", "#####", "#####"]);
  await expect(player.notes).toContainText("Lost by a mistakeMove 2 opened a proved mine.");
  await player.press("Review");
  await expect(player.notes).toContainText("Move 2 of 2, a mistake");
  await player.press("Try from here");
  await player.open(2, 1);
  await player.sees(["0002#", "1213#", "#2###", "#####", "#####"]);
  await player.open(2, 2);
  await player.press("Review");
  await expect(player.notes).toContainText("Move 3 of 3");
  await player.press("Back to your game");
  await player.press("Back to the review");
  await expect(player.notes).toContainText("Move 2 of 2");
  await player.sees(OPENED);
});

test("the keyboard, and the mouse's other chords", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  for (const key of ["Space", "f", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await player.sees(CHORDED);
  const flagged = ["0002#", "1213#", "##F##", "#####", "#####"];
  await page.keyboard.press("u");
  await player.sees(flagged);
  await player.cell(1, 2).click({ button: "middle" });
  await player.sees(CHORDED);
  await page.keyboard.press("u");
  for (const row of [4, 1]) {
    await player.sees(flagged);
    await player.cell(row, 2).hover();
    for (const button of ["left", "right"]) await page.mouse.down({ button });
    for (const button of ["right", "left"]) await page.mouse.up({ button });
  }
  await player.sees(CHORDED);
});

test("the keys work the board after a button or a choice of level", async ({ player, page }) => {
  await player.visit();
  await player.choose("Intermediate");
  await page.keyboard.press("i");
  await expect(player.notes).toContainText("The ticked cell is safe");
  await expect(player.caption).toContainText("16 × 16");
  await player.paste(LAYOUT.join("\n"));
  await player.open(0, 0);
  await player.sees(OPENED);
  await player.press("Odds");
  for (const key of ["ArrowDown", "ArrowDown", "f"]) await page.keyboard.press(key);
  await player.sees(OPENED.with(2, "F####"));
  await player.press("Hint");
  await expect(page.getByRole("gridcell", { name: "ticked" })).toBeFocused();
  await page.keyboard.press("Space");
  await expect(player.notes).toContainText("Win chance");
  expect((await player.board()).join("").match(/\d/g).length).toBeGreaterThan(8);
});

test("a held key undoes one move", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.flag(2, 2);
  await player.open(1, 2);
  await player.sees(CHORDED);
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("u");
  await page.keyboard.up("u");
  await player.sees(OPENED.with(2, "##F##"));
});

test("a win after undone losses is a win with help, after a reload too", async ({ player }) => {
  await player.visit(BOARD_LINK);
  for (const col of [0, 2]) {
    await player.open(2, col);
    await expect(player.notes).toContainText("Lost");
    await player.press("Undo");
    await player.sees(OPENED);
  }
  await player.reload();
  for (const [row, col] of [
    [2, 1],
    [4, 4],
  ]) {
    await player.open(row, col);
  }
  await expect(player.notes).toContainText("Won with help");
  await expect(player.notes).not.toContainText(/logic alone|No mistakes/);
  await player.press("Review");
  await expect(player.notes).toContainText("not counting any move that was undone");
});

test("arrows follow a board that a phone has turned @phone", async ({ player, page }) => {
  await player.visit(`#position=20x2x1/${"H".repeat(20)}/${"H".repeat(20)}`);
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(player.cell(0, 11)).toBeFocused();
});

test("a middle click chords, and does not paste the selection", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.flag(2, 2);
  const pastes = await page.evaluateHandle(() => {
    const events = [];
    addEventListener("paste", ({ type }) => events.push(type));
    return events;
  });
  await player.caption.click({ clickCount: 3 });
  await player.cell(1, 2).click({ button: "middle" });
  await player.sees(CHORDED);
  expect(await pastes.jsonValue()).toEqual([]);
});
