// These tests cover what the page says about a cell or a game, and about a game's pauses.
import { expect } from "@playwright/test";
import { ask, exported, fixture, open, saved } from "./engine.js";
import { BOARD_LINK, LAYOUT, middleOf, OPENED, test } from "./player.js";

const wait = (tenths) => Array(tenths).fill({ cmd: "state" });
/** These requests win a no-guess game, whose longest wait is before its third move. */
const SLOW_WIN = [
  { cmd: "new", layout: LAYOUT, start: { row: 0, col: 0 }, no_guess: true },
  ...[...wait(9), open(2, 1), ...wait(20), open(4, 4)],
];

test("a player asks about any cell, and it stays covered @both", async ({ player }) => {
  await player.visit(BOARD_LINK);
  const answers = [
    [[2, 0], "is a mine", "covered, ringed as a mine"],
    [[2, 1], "is safe", "covered, ticked as safe"],
  ];
  for (const [cell, words, name] of answers) {
    await player.press("Ask");
    await player.open(0, 0);
    await player.open(...cell);
    await expect(player.notes).toContainText(words);
    await expect(player.cell(...cell)).toHaveAccessibleName(name);
  }
  await player.sees(OPENED);
  await player.open(2, 1);
  await player.sees(OPENED.with(2, "#2###"));
  await player.paste("7x1x2\nH1HHHHH");
  await player.open(0, 5);
  await expect(player.notes).toContainText(/not certain.*25.0%/);
});

test("a hint is near the last move", async ({ player }) => {
  await player.visit();
  const games = [
    [[12, 10, 0, 2], 3],
    [[0, 2, 12, 10], 9],
  ];
  for (const [opens, hinted] of games) {
    await player.paste(".*...*.*...*.");
    await player.sees(["#".repeat(13)]);
    for (const col of opens) await player.open(0, col);
    await player.press("Hint");
    await expect(player.cell(0, hinted)).toHaveAccessibleName("covered, ticked as safe");
  }
});

test("hints, win chances and reviews ask for the deep effort", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  const requests = await page.evaluateHandle(() => {
    const [sent, post] = [[], Worker.prototype.postMessage];
    Worker.prototype.postMessage = function (line) {
      sent.push(JSON.parse(line));
      post.call(this, line);
    };
    return sent;
  });
  await player.press("Odds");
  await player.press("Hint");
  await player.open(2, 0);
  await player.press("Review");
  await expect(player.notes).toContainText("Move 2 of 2");
  const efforts = (await requests.jsonValue())
    .filter(({ cmd }) => ["evaluate", "hint", "review"].includes(cmd))
    .map(({ cmd, effort }) => `${cmd} ${effort}`);
  expect(new Set(efforts)).toEqual(new Set(["evaluate deep", "hint deep", "review deep"]));
});

test("a proved mine's loss shows why that very cell was a mine", async ({ player, page }) => {
  await player.visit();
  await player.drop("loss.json", fixture("review/proved-mine-loss.json"));
  await expect(player.notes).toContainText(/Move 79 of 79.*proved mine.*is a mine: step 1 of 3/);
  await expect(player.cell(13, 15)).toHaveAccessibleName("covered, ringed as a mine");
  await expect(player.cell(13, 14)).toHaveAccessibleName("covered, ticked as safe");
  for (const key of ["i", "i"]) await page.keyboard.press(key);
  await expect(player.cell(12, 14)).toHaveAccessibleName(/marked count, A/);
});

test("a review goes from pause to pause, and a flat graph shows pace @both", async ({
  player,
  page,
}) => {
  await player.visit();
  await player.drop("slow.evf", exported("evf", ...SLOW_WIN));
  await expect(player.notes).toContainText("Won by logic alone");
  await expect(player.notes).not.toContainText("Luck");
  await expect(page.locator("#graph .title")).toHaveText("Pace, in 3BV/s");
  for (const words of [
    /Move 3.*longest pause2.1 s/,
    /Move 2.*Pause 2 of the 2 longest1.0 s/,
    /Move 3/,
  ]) {
    await player.press("Next pause");
    await expect(player.notes).toContainText(words);
  }
});

test("the mouse's path runs from the last open to the move, on a turned board too @both", async ({
  player,
  page,
}) => {
  const layout = [`.*${".".repeat(16)}*.`, ".".repeat(20)];
  await player.visit();
  await player.drop("wide.evf", exported("evf", { cmd: "new", layout }, open(0, 0), open(0, 18)));
  await expect(player.notes).toContainText("Move 2 of 2");
  await expect(page.locator("#trail polyline")).toHaveAttribute("points", /^0.5,0.5 .*18.5,0.5$/);
  const [end, move] = await Promise.all(
    [page.locator("#trail path"), player.cell(0, 18)].map(middleOf),
  );
  expect(Math.hypot(end.x - move.x, end.y - move.y)).toBeLessThan(2);
  await player.press("Back to your game");
  await expect(page.locator("#trail polyline")).toHaveAttribute("points", "");
});

test("a mistake that follows a pause has one ticked cell", async ({ player, page }) => {
  const game = [{ cmd: "new", preset: "expert", seed: 3, first_click: "opening" }, open(8, 15)];
  const { data } = ask(...game, { cmd: "export", format: "grid" });
  const moves = [...game, ...wait(20), open(15, data.trim().split("\n")[15].lastIndexOf("*"))];
  const review = ask(...moves, { cmd: "review" });
  const { row, col } = review.moves[1].best;
  expect(review.pauses[0].safe).not.toEqual({ row, col });
  await player.visit();
  await player.drop("loss.json", saved(...moves));
  await expect(player.notes).toContainText(/The ticked cell was safe.*The longest pause/);
  await expect(page.getByRole("gridcell", { name: "ticked" })).toHaveCount(1);
  await expect(player.cell(row, col)).toHaveAccessibleName("covered, ticked as safe");
});

test("a pause brings the mouse's whole path into sight @phone", async ({ player, page }) => {
  const layout = [...Array(25).fill("*.".repeat(8)), ...Array(15).fill(".".repeat(16))];
  const moves = [open(30, 0), ...wait(20), open(24, 1), open(0, 0)];
  await player.visit();
  await player.drop("tall.evf", exported("evf", { cmd: "new", layout }, ...moves));
  await expect(player.notes).toContainText("Move 3 of 3");
  await player.press("Next pause");
  await expect(player.notes).toContainText(/Move 2.*The longest pause/);
  await expect(page.locator("#trail polyline")).toHaveAttribute("points", /^0.5,30.5 /);
  for (const row of [24, 30]) await expect(player.cell(row, 0)).toBeInViewport({ ratio: 0.99 });
});

test("a set of replays is gone through, and a replay's mode is named", async ({ player }) => {
  await player.visit();
  await player.drop("set.evfs", fixture("replays/two-games.evfs"));
  for (const game of [1, 2, 1]) {
    await expect(player.caption).toContainText(`set.evfs, game ${game} of 2`);
    await player.press("Next game");
  }
  await player.drop("cheat.evf", fixture("replays/mode-2.evf"));
  await expect(player.caption).toHaveText("Review of cheat.evf, in the mode cheat");
  await expect(player.button("Next game")).toBeHidden();
});

test("clicks that do nothing count, and the end has ZiNi and the estimated time", async ({
  player,
  page,
}) => {
  await player.visit(BOARD_LINK);
  await player.flag(0, 4);
  await player.open(1, 2);
  await player.cell(1, 2).hover();
  for (const button of ["right", "left"]) await page.mouse.down({ button });
  for (const button of ["right", "left"]) await page.mouse.up({ button });
  await player.settled();
  await player.reload();
  await player.open(2, 0);
  const { zini, solved_bbbv } = ask({ cmd: "new", layout: LAYOUT }, open(0, 0), { cmd: "stats" });
  await expect(player.notes).toContainText(/Time[\d.]+ s3BV\/s[\d.]+Estimated time[\d.]+ s/);
  await expect(player.notes).toContainText(`ZiNi${zini}Clicks5Efficiency${20 * solved_bbbv}%`);
  await expect(player.notes).not.toContainText("Luck");
});

test("chording by left click can be turned off", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.press("Help");
  await page.getByRole("checkbox", { name: "left click" }).uncheck();
  await player.reload();
  await player.flag(2, 2);
  await player.open(1, 2);
  await player.sees(OPENED.with(2, "##F##"));
  await player.cell(1, 2).click({ button: "middle" });
  await player.sees(OPENED.with(2, "#2F2#"));
});
