// These tests cover choosing a game: its size, level and rule for guesses, and the daily board.
import { expect } from "@playwright/test";
import { ask } from "./engine.js";
import { BOARD_LINK, OPENED, test } from "./player.js";

/** Opens a cell in the middle, and then every safe cell, which the stored game gives away. */
async function win(player) {
  await player.open(2, 2);
  const { layout } = await player.storedGame();
  let board = await player.board();
  for (const [row, line] of layout.entries()) {
    for (const [col, symbol] of [...line].entries()) {
      if (symbol !== "." || board[row][col] !== "#") continue;
      await player.open(row, col);
      board = await player.board();
    }
  }
  await expect(player.notes).toContainText("Won");
}

test("an evil expert board has several evil rounds, and fits the screen @both", async ({
  player,
  page,
}) => {
  await player.visit();
  await player.choose("Expert", "Evil");
  await expect(player.caption).toHaveText("16 × 30, 99 mines, evil");
  await player.open(15, 29);
  await expect(player.cell(15, 29)).toHaveAccessibleName("0");
  const { save } = await player.storedGame();
  expect(ask({ cmd: "load", save }, { cmd: "rate" }).rounds.evil).toBeGreaterThan(2);
  await player.press("Odds");
  await expect(player.notes).toContainText("Win chance 100%");
  const overflows = (parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length;
  expect(await page.locator("html, header, #frame").evaluateAll(overflows)).toBe(0);
});

test("a custom size is checked in its dialog, and remembered @both", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.choose({ Rows: 5, Columns: 6, Mines: 30 });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/at most 29|0 to 29/);
  await player.sees(OPENED);
  await page.getByLabel("Mines", { exact: true }).fill("4");
  await page.keyboard.press("Enter");
  await expect(player.caption).toHaveText("5 × 6, 4 mines");
  await page.evaluate(() => sessionStorage.clear());
  await player.reload();
  await expect(player.button("Custom")).toBeVisible();
  await player.press("New game");
  await expect(player.caption).toHaveText("5 × 6, 4 mines");
});

test("a level that a size cannot have says what to change", async ({ player }) => {
  await player.visit();
  await player.choose({ Rows: 4, Columns: 4, Mines: 1 }, "Evil");
  await player.open(0, 0);
  await expect(player.notices).toContainText(/larger|lower|easier/);
  await player.sees(Array(4).fill("####"));
});

test("the daily board is the one that the date seeds", async ({ player, page }) => {
  await page.addInitScript(() => {
    const [Real, shift] = [Date, new Date(2027, 0, 1, 12) - Date.now()];
    window.Date = class extends Real {
      constructor(...parts) {
        super(...(parts.length > 0 ? parts : [Real.now() + shift]));
      }
    };
  });
  await player.visit();
  await player.pick("Hard");
  await player.button("Today's board").dblclick();
  await expect(player.caption).toHaveText("Board of 2027-01-01, 9 × 9, 10 mines, hard");
  const daily = ask({ cmd: "generate", difficulty: "hard", seed: 20270101 });
  await player.sees(ask({ cmd: "new", layout: daily.layout, start: daily.start }).board);
  expect((await player.storedGame()).layout).toEqual(daily.layout);
  await expect(player.button("Unfinished")).toBeHidden();
  await player.reload();
  await expect(player.caption).toContainText("Board of 2027-01-01");
});

test("a link says that a board needs no guess, and a false claim is not believed", async ({
  player,
  page,
}) => {
  await player.visit();
  await player.choose("Hard");
  await player.open(4, 4);
  const board = await player.board();
  const link = (await player.share()).board;
  expect(link).toMatch(/#board=[^&]+&no_guess$/);
  await player.choose("Classic");
  await page.goto(link);
  await expect(player.caption).toHaveText("9 × 9, 10 mines, hard");
  await player.sees(board);
  await page.goto("./#board=3x1:1,0,u8&no_guess");
  await expect(player.notices).toContainText("read as an ordinary one");
  await expect(player.caption).toHaveText("1 × 3, 1 mine");
});

test("a win says how hard its board was, and best times keep levels and rules apart", async ({
  player,
  page,
}) => {
  const best = "minewire.best.5x5x3.easy.chance";
  await player.visit();
  // A board that the first open clears takes no time at all.
  await page.evaluate((key) => localStorage.setItem(key, "0"), best);
  const games = [
    [["Easy"], /BoardEasyBest time0.00 s/],
    [["Easy", "Kind"], /BoardEasyBest timeThis one/],
    [["Medium", "Chance"], /BoardMedium, \d rounds?Best timeThis one/],
  ];
  for (const [choices, figures] of games) {
    // If the first open clears this board too, its record is dropped and another is dealt.
    const stored = await page.evaluate(() => ({ ...localStorage }));
    do {
      await page.evaluate((stored) => {
        localStorage.clear();
        Object.assign(localStorage, stored);
      }, stored);
      await player.choose({ Rows: 5, Columns: 5, Mines: 3 }, ...choices);
      await win(player);
    } while ((await player.storedGame()).save.elapsed_ms === "0");
    await expect(player.notes).toContainText(figures);
  }
  await player.press("Undo");
  await win(player);
  await expect(player.notes).not.toContainText("Best time");
});

test("a kind game makes a guess safe, and a strict one punishes it", async ({ player }) => {
  await player.visit();
  for (const rule of ["Kind", "Strict"]) {
    await player.choose("Expert", "Easy", rule);
    await player.open(0, 0);
    await player.settled();
    await player.reload();
    await expect(player.caption).toContainText(`easy, ${rule.toLowerCase()} guesses`);
    // The guess is at a far cell at which chance would have done the opposite.
    const { layout } = await player.storedGame();
    const at = layout.join("").lastIndexOf(rule === "Kind" ? "*" : ".");
    const cell = [Math.floor(at / 30), at % 30];
    await player.open(...cell);
    await expect(player.cell(...cell)).toHaveAccessibleName(
      rule === "Kind" ? /^\d$/ : "opened mine",
    );
  }
  await expect(player.notes).toContainText("The strict rule made it a mine.");
});
