// The page never loses an unfinished game without warning, and a failure never leaves it blank.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { fixture } from "./engine.js";
import { BOARD_LINK, OPENED, Player, poll, test } from "./player.js";

const BEGINNER = Array(9).fill("#########");

test("a game that is left can be resumed", async ({ player }) => {
  await player.visit(BOARD_LINK);
  await player.press("New game");
  await expect(player.notices).toContainText("kept under Unfinished");
  await player.sees(BEGINNER);
  await player.press("Unfinished");
  await player.press("Resume");
  await player.sees(OPENED);
  await expect(player.button("Unfinished")).toBeHidden();
});

test("two tabs that play on from one game keep both", async ({ player, context }) => {
  await player.visit(BOARD_LINK);
  const other = new Player(await context.newPage());
  await other.visit();
  await other.flag(2, 0);
  await other.sees(OPENED.with(2, "F####"));
  await player.reload();
  await player.sees(OPENED);
  await player.flag(2, 2);
  await player.sees(OPENED.with(2, "##F##"));
  await other.page.close();
  await player.press("Unfinished");
  await player.press("Resume");
  await player.sees(OPENED.with(2, "F####"));
});

test("a game outlives its loss in another tab", async ({ player, context }) => {
  await player.visit(BOARD_LINK);
  const other = new Player(await context.newPage());
  await other.visit();
  await other.open(2, 0);
  await other.press("New game");
  await expect(other.button("Unfinished")).toBeVisible();
  await other.page.close();
  // Clearing the session's storage makes this tab behave like a new one.
  await player.page.evaluate(() => sessionStorage.clear());
  await player.reload();
  await player.sees(OPENED);
});

test("a game that another tab has won is not kept as unfinished", async ({ player, context }) => {
  await player.visit(BOARD_LINK);
  const other = new Player(await context.newPage());
  await other.visit();
  await other.open(2, 1);
  await other.open(4, 4);
  await expect(other.notes).toContainText("Won");
  await other.page.close();
  await player.reload();
  await player.press("New game");
  await player.sees(BEGINNER);
  await expect(player.notices).toBeEmpty();
  await expect(player.button("Unfinished")).toBeHidden();
});

test("a reload keeps the time since the last move, and pauses", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.flag(2, 2);
  const storedMs = () => Number(JSON.parse(sessionStorage["minewire.game"]).save.elapsed_ms);
  await poll(() => page.evaluate(storedMs)).toBeGreaterThan(2000);
  await player.reload();
  await expect(page.getByText("Paused")).toBeVisible();
  await expect(page.getByRole("timer")).not.toHaveText(/0:0[01]/);
  await player.open(2, 1);
  await expect(page.getByText("Paused")).toBeHidden();
});

test("a double click discards one game, which can be restored", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.paste("4x3:0,2,u401");
  await player.sees(["####", "112#", "001#"]);
  await player.press("New game");
  await player.press("Unfinished");
  const games = page.getByRole("listitem");
  await player.button("Discard").first().dblclick();
  await player.press("Restore");
  await player.button("Discard").last().click();
  await player.press("Close");
  await player.press("Unfinished");
  await expect(games).toHaveCount(1);
  await expect(games).toContainText("3 × 4");
});

test("a new tab has the level that was last chosen", async ({ player, context }) => {
  await player.visit();
  await player.choose("Expert");
  const other = new Player(await context.newPage());
  await other.visit();
  await expect(other.caption).toHaveText("16 × 30, 99 mines");
  await expect(other.button("Expert")).toBeVisible();
  await other.page.close();
});

test("what an earlier release stored is read, damage and all", async ({ player, page }) => {
  const stored = JSON.parse(readFileSync(new URL("local-storage.json", import.meta.url)));
  await page.addInitScript((stored) => Object.assign(localStorage, stored), stored);
  await player.visit();
  await expect(player.notices).toContainText("Your saved game cannot be read");
  await player.sees(BEGINNER);
  await player.press("Unfinished");
  const games = page.getByRole("listitem");
  await expect(games).toContainText(["Damaged: ", "5 × 5, 4 mines, 13 cells to go"]);
  await games.first().getByRole("button", { name: "Discard" }).click();
  await player.press("Resume");
  await player.sees(OPENED);
  await expect(player.button("Unfinished")).toBeHidden();
});

test("a tab's game of an earlier release opens whole", async ({ player, page }) => {
  await player.visit();
  for (const name of ["lost", "no-guess", "playing", "ready", "restarted"]) {
    const lines = `${fixture(`saves/format-1-${name}.txt`)}`.match(/(?<=^[<>] ).*/gm);
    const [{ save }, { board, elapsed_ms }] = lines.map((line) => JSON.parse(line));
    await page.evaluate(
      (text) => sessionStorage.setItem("minewire.game", text),
      JSON.stringify(save),
    );
    await player.reload();
    await player.sees(board);
    await expect(page.getByRole("timer")).toHaveText(`0:0${Math.floor(elapsed_ms / 1000)}`);
    expect((await player.caption.textContent()).includes("no guessing")).toBe(save.no_guess);
  }
});

test("the links of an earlier release open, escaped or not", async ({ player, page }) => {
  const links = [
    ["#board=5x5:0,0,m3319400", OPENED],
    ["#position=3x2x2/HFH/121", ["#F#", "121"]],
    ["#board=5x5%3A0%2C0%2Cm3319400", OPENED],
    ["?from=mail#position=3x2x2%2FHHH%2F121", ["###", "121"]],
    ["#board=4x3:u401", ["####", "####", "####"]],
  ];
  for (const [link, board] of links) {
    await page.goto(`./${link}`);
    await player.sees(board);
  }
});

test("without storage, the page warns, and asks before it loses a game", async ({ player }) => {
  await player.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await player.visit(BOARD_LINK);
  await expect(player.page.getByText("not keeping your game. Access is denied.")).toBeVisible();
  player.page.once("dialog", (dialog) => dialog.dismiss());
  await player.press("New game");
  await player.sees(OPENED);
  player.page.once("dialog", (dialog) => dialog.accept());
  await player.press("New game");
  await player.sees(BEGINNER);
});

test("an engine that does not load", async ({ player, page }) => {
  await page.route(/\.wasm$/, (route) => route.fulfill({ status: 404 }));
  await player.visit();
  await expect(player.notices).toContainText(/Cannot load the engine.*status 404/);
});
