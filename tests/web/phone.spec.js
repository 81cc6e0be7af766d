// These tests cover small screens and real gestures. The browser gets a finger's raw events.
import { expect } from "@playwright/test";
import { middleOf, test } from "./player.js";

/** Returns a layout that is taller than the screen, whose last two rows have no mines. */
function tallGame(rows) {
  const ends = ["*.*.*.*.*.*.*.*.", "................", "................"];
  return [...Array(rows - ends.length).fill(".*".repeat(8)), ...ends].join("\n");
}

async function beginTallGame(player, rows) {
  await player.visit();
  await player.paste(tallGame(rows));
  await player.open(rows - 1, 0);
  await expect(player.cell(rows - 1, 15)).toHaveAccessibleName("0");
  return player.board();
}

/** The events carry their own times, so the speed of the flick does not depend on the machine. */
function flickDown(player) {
  const start = Date.now() / 1000;
  const at = (step) => ({ x: 200, y: 200 + 40 * step });
  return [
    player.touch("touchStart", at(0), start),
    ...[1, 2, 3, 4, 5].map((step) => player.touch("touchMove", at(step), start + step / 100)),
    player.touch("touchEnd", undefined, start + 0.05),
  ];
}

test("a touch that stops a glide opens nothing @phone", async ({ player, page }) => {
  const board = await beginTallGame(player, 90);
  // The touch is sent at once, so it falls in the glide however slow the machine is.
  await Promise.all([
    ...flickDown(player),
    player.touch("touchStart", { x: 200, y: 300 }),
    player.touch("touchEnd"),
  ]);
  await expect(page.locator(".more.bottom")).toBeVisible();
  await player.press("Odds");
  expect(await player.board()).toEqual(board);
});

test("a slow drag scrolls, and plants no flag @phone", async ({ player }) => {
  const board = await beginTallGame(player, 30);
  const cell = player.cell(15, 8);
  const { x, y } = await middleOf(cell);
  await player.touch("touchStart", { x, y });
  await expect(cell).toContainClass("held");
  for (let down = 4; down <= 60; down += 4) await player.touch("touchMove", { x, y: y + down });
  await player.touch("touchEnd");
  expect((await middleOf(cell)).y).toBeGreaterThan(y + 20);
  await player.press("Odds");
  expect(await player.board()).toEqual(board);
});

test("the board stays still when the panel shrinks @phone", async ({ player, page }) => {
  await beginTallGame(player, 30);
  await player.press("Hint");
  await expect(player.notes).toContainText("The ticked cell is safe");
  await page.locator("#frame").evaluate((frame) => frame.scrollTo(0, frame.scrollHeight));
  await expect(page.locator(".more.bottom")).toBeHidden();
  const before = await player.cell(29, 0).boundingBox();
  await page.getByRole("gridcell", { name: "ticked" }).tap();
  await expect(player.notes).toBeEmpty();
  expect(await player.cell(29, 0).boundingBox()).toEqual(before);
});

test("a proof's counts and a fatal mine come into sight @phone", async ({ player, page }) => {
  await beginTallGame(player, 30);
  await page.locator("#frame").evaluate((frame) => frame.scrollTo(0, 0));
  await player.press("Hint");
  await expect(page.getByRole("gridcell", { name: /count, A$/ })).toBeInViewport({ ratio: 0.99 });
  await player.press("Odds");
  await player.press("Odds");
  await page.locator("#frame").evaluate((frame) => frame.scrollTo(0, 0));
  await player.open(21, 1);
  await expect(player.notes).toContainText("Lost");
  await expect(player.cell(21, 1)).toBeInViewport({ ratio: 0.99 });
});

test("a narrow screen has the whole name of the level @phone", async ({ player, page }) => {
  await player.visit();
  await player.choose("Intermediate");
  for (const width of [320, 390]) {
    await page.setViewportSize({ width, height: 600 });
    const isClipped = (part) => part.scrollWidth > part.clientWidth;
    for (const part of ["header", "#level-name", "#caption"]) {
      expect(await page.locator(part).evaluate(isClipped), part).toBe(false);
    }
  }
});

test("on its side, a phone shows that there are more columns @phone", async ({ player, page }) => {
  await page.setViewportSize({ width: 640, height: 320 });
  await player.visit(`#position=30x2x30/${"H".repeat(30)}/2${"3".repeat(28)}2`);
  await expect(page.locator(".more.right")).toBeVisible();
  await expect(page.locator(".more.left")).toBeHidden();
  const written = (cell) => getComputedStyle(cell, "::before").content;
  expect(await player.cell(0, 0).evaluate(written)).toBe('""');
  await player.press("Help");
  await expect(page.getByRole("heading", { name: "How to play" })).toBeInViewport();
});
