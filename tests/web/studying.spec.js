// These tests open positions, replays and links, and check their hints and odds.
import { expect } from "@playwright/test";
import { exported } from "./engine.js";
import { BOARD_LINK, LAYOUT, OPENED, test } from "./player.js";

/** Returns the native engine's replay of a game that is lost at its fourth move. */
function replay(format) {
  return exported(
    format,
    { cmd: "new", layout: LAYOUT },
    { cmd: "open", row: 0, col: 0 },
    { cmd: "flag", row: 2, col: 2 },
    { cmd: "chord", row: 1, col: 2 },
    { cmd: "open", row: 2, col: 0 },
  );
}

test("a paste that lacks its total of mines @both", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.paste("#1#####");
  await player.total.fill("7");
  await player.press("Analyse");
  await expect(page.getByRole("dialog")).toContainText("No layout fits that number of mines");
  await player.total.fill("2");
  await player.press("Analyse");
  await expect(player.notes).toContainText(/Win chance 62.5%.*Guess 1 wins62.5%/);
  await expect(player.cell(0, 0)).toHaveAccessibleName("covered, 50% a mine");
  await player.reload();
  await player.sees(["#1#####"]);
  await player.press("Back to your game");
  await player.sees(OPENED);
});

test("a text is checked before its total is asked for", async ({ player, page }) => {
  await player.visit();
  await player.paste("###\n131\n000");
  await expect(player.notes).toContainText("This position is impossible");
  await expect(page.getByRole("gridcell", { name: "cannot be met" })).toBeInViewport();
  await expect(player.total).toBeHidden();
  await player.paste(["1########", ...Array(8).fill("#########")].join("\n"));
  await expect(player.total).toHaveValue("10");
  await page.keyboard.press("Enter");
  await expect(player.caption).toHaveText("Position: 9 × 9, 10 mines");
});

test("the reader's notes are shown, and a link is found in a sentence", async ({ player }) => {
  await player.visit();
  await player.paste("Is any of these safe?\n\n###\n121\n\nmines: 2");
  await player.sees(["###", "121"]);
  await expect(player.notices).toContainText("Is any of these safe?");
  await player.paste(`Try https://example.org/mines/${BOARD_LINK}, it is short.`);
  await player.sees(OPENED);
});

test("a huge text is refused, in the Open dialog too", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  for (const mebibytes of [15, 17]) {
    await page.evaluate(
      (length) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "#".repeat(length));
        const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
        document.querySelector("#open").showModal();
        document.querySelector("textarea").dispatchEvent(paste);
      },
      mebibytes * 2 ** 20,
    );
    await expect(player.notices).toContainText(mebibytes > 16 ? "over 16 MiB" : /1,?024/);
    await expect(page.getByRole("dialog")).toBeHidden();
    await player.sees(OPENED);
  }
});

test("a dropped replay @both", async ({ player, page }) => {
  await player.visit();
  await player.drop("game.evf", replay("evf"));
  await expect(player.notes).toContainText("Move 4 of 4, a mistake");
  await expect(player.cell(2, 0)).toHaveAccessibleName("covered, ringed as a mine");
  await player.press("Previous move");
  await expect(player.notes).toContainText("This chord is provably safe.");
  await page.getByRole("slider").fill("1");
  await player.sees(OPENED);
  await player.press("Next mistake");
  await player.press("Next move");
  await expect(player.notes).toContainText("Lost by a mistake");
});

test("the Open dialog takes text, and a file in UTF-16 @phone", async ({ player, page }) => {
  await player.visit();
  await player.press("Open");
  await page.getByLabel("Paste a position").fill("3x2x2\n###\n121");
  await page.getByRole("dialog").getByRole("button", { name: "Open", exact: true }).tap();
  await player.sees(["###", "121"]);
  await player.press("Open");
  const buffer = Buffer.from(`\ufeff${replay("rawvf")}`.replaceAll("\n", "\r\n"), "utf16le");
  const file = { name: "game.rawvf", mimeType: "text/plain", buffer };
  await page.getByLabel("Or choose a file").setInputFiles(file);
  await expect(player.caption).toHaveText("Review of game.rawvf");
});

test("a hint walks through its steps, but for mines that are flagged", async ({ player }) => {
  await player.visit("#position=6x1x2/1H1HHH");
  await player.press("Hint");
  await expect(player.notes).toContainText("step 1 of 2");
  await expect(player.cell(0, 0)).toHaveAccessibleName("1, marked count, A");
  await expect(player.cell(0, 1)).toHaveAccessibleName("covered, proved a mine");
  await player.press("Next step");
  await expect(player.cell(0, 2)).toHaveAccessibleName("1, marked count, A");
  await expect(player.cell(0, 3)).toHaveAccessibleName("covered, ticked as safe");
  await player.press("Previous step");
  await expect(player.cell(0, 0)).toHaveAccessibleName("1, marked count, A");

  await player.paste("6x1x2\n1F1FHH");
  await player.sees(["1F1F##"]);
  await player.press("Hint");
  await expect(player.notes.getByRole("heading")).toHaveText("The ticked cell is safe");
  await expect(player.notes).toContainText("A crossed flag is wrong");
  await expect(player.cell(0, 3)).toHaveAccessibleName("flag, ticked as safe, crossed as wrong");
});

test("odds are true before the first open, and show on flags", async ({ player, page }) => {
  await player.visit();
  await player.press("Odds");
  await expect(player.notes).toContainText("The first open is safe");
  await expect(page.getByRole("gridcell", { name: "%" })).toHaveCount(0);
  await player.paste("7x1x2\nF1HHHHH");
  await expect(player.cell(0, 0)).toHaveAccessibleName("flag, 50% a mine");
});

test("a review steps after a click on a cell, and shares its first open", async ({ player }) => {
  const { page } = player;
  await player.visit();
  await player.drop("game.evf", replay("evf"));
  await expect(page.locator("#graph")).toHaveText(/100%50%0\s*Move 1Win chance4/);
  await player.open(0, 0);
  for (let moves = 0; moves < 3; moves++) await page.keyboard.press("ArrowLeft");
  await expect(player.notes).toContainText("Move 1 of 4");
  await player.press("Share");
  await expect(page.getByLabel("This board")).toHaveValue(new RegExp(`${BOARD_LINK}$`));
});

test("the browser's Back returns to the game", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  const ways = [
    () => page.goto("./#position=3x2x2/HHH/121"),
    () => player.paste("3x2x2\n###\n121"),
    () => player.drop("game.evf", replay("evf")),
  ];
  for (const study of ways) {
    await study();
    await expect(player.button("Back to your game")).toBeVisible();
    await page.goBack();
    await expect(player.caption).toHaveText("5 × 5, 4 mines");
  }
});

test("shared links hold the position and the board", async ({ player, page }) => {
  await player.visit(BOARD_LINK);
  await player.flag(2, 2);
  const { position, board } = await player.share();
  await page.goto(position);
  await expect(player.caption).toHaveText("Position: 5 × 5, 4 mines");
  await player.sees(["0002#", "1213#", "##F##", "#####", "#####"]);
  await player.paste(board);
  await player.sees(OPENED);
});

test("bad input is explained as text, and leaves the game", async ({ player, page }) => {
  const html = "<img src=x onerror=alert(1)>";
  const tooLarge = `101x100x1\n${`${"H".repeat(101)}\n`.repeat(100)}`;
  const cases = [
    [() => player.drop(html, html), `Cannot open ${html}: line 1: "${html}" is no row`],
    [() => player.drop("cut.evf", replay("evf").subarray(0, 30)), "Cannot open cut.evf: "],
    [() => player.drop("large.mine", tooLarge), "it has 10100 cells"],
    [() => player.paste("#ABC#\n#121#"), "Cannot open the pasted text: line 1"],
    [() => page.goto(`./#board=${html}`), "Cannot open the link: "],
    [() => page.goto("./#%"), "this link holds no board"],
  ];
  await player.visit(BOARD_LINK);
  for (const [give, message] of cases) {
    await give();
    await expect(player.notices).toContainText(message);
    await expect(page.locator("main img")).toHaveCount(0);
    await player.sees(OPENED);
  }
  await player.drop(html, replay("evf"));
  await expect(player.caption).toHaveText(`Review of ${html}`);
});
