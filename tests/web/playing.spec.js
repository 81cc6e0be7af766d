// Games, by mouse, touch and keyboard.
import { expect } from "@playwright/test";
import { BOARD_LINK, OPENED, test } from "./player.js";

const CHORDED = ["0002#", "1213#", "#2F2#", "#####", "#####"];

test("a win, with a reload in the middle @both", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.sees(OPENED);
  await player.flag(2, 2);
  await player.open(1, 2);
  await player.sees(CHORDED);
  await page.reload();
  await player.sees(CHORDED);
  await expect(page.getByLabel("Mines left")).toHaveText("3");
  await player.open(4, 4);
  await player.open(2, 4);
  await expect(player.notes).toContainText(/Won.*logic alone.*Luck.*MistakesNone/);
  await expect(player.button("Unfinished")).toBeHidden();
});

test("a loss, its review, and another try @both", async ({ player }) => {
  await player.visit(BOARD_LINK);
  await player.open(2, 0);
  await player.sees(["0002*", "1213*", "@#*##", "#####", "#####"]);
  await expect(player.notes).toContainText(/Lost to a mistake.*proved.*1 mistake cost100.0 points/);
  await player.press("Review");
  await expect(player.notes).toContainText("Move 2 of 2, a mistake");
  await player.press("Try from here");
  await player.open(2, 1);
  await player.sees(["0002#", "1213#", "#2###", "#####", "#####"]);
});

test("a no-guess expert board fits the screen's width @both", async ({ player, page }) => {
  await player.visit();
  await page.getByLabel("Level").selectOption("expert");
  await page.getByLabel("No guessing").check();
  await expect(page.locator("#caption")).toHaveText("16 × 30, 99 mines, no guessing");
  await player.open(15, 29);
  await expect(player.cell(15, 29)).toHaveAccessibleName("0");
  await player.press("Odds");
  await expect(player.notes).toContainText("Win chance 100%");
  const overflows = (parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length;
  expect(await page.locator("html, header, #frame").evaluateAll(overflows)).toBe(0);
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

test("arrows follow a board that a phone has turned @phone", async ({ player, page }) => {
  await player.visit(`#position=20x2x1/${"H".repeat(20)}/${"H".repeat(20)}`);
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(player.cell(0, 11)).toBeFocused();
});
