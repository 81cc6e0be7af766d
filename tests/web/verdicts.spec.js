// The command line, the Python frontends and the page say the same things about the same games.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { expect } from "@playwright/test";
import { ask, fixture, MINEWIRE_ENGINE, open, REPOSITORY, saved } from "./engine.js";
import { test } from "./player.js";

const START_CHANCE = /(?<=Good play wins )[\d.]+%/;

const GAMES = {
  "a sealed guess": {
    save: () => fixture("review/sealed-zero-cost.json"),
    verdict: /^Lost by bad luck: move 184 /,
  },
  "a proved mine": {
    save: () => fixture("review/proved-mine-loss.json"),
    verdict: /^Lost by a mistake: move 79 opened a proved mine/,
    hasLuck: false,
  },
  // This verdict quotes win chances, which differ between the fast and the deep effort.
  "a fatal worse guess": {
    save: () => saved({ cmd: "new", preset: "intermediate", seed: 45 }, open(5, 5), open(5, 6)),
    verdict: /^Lost by a mistake: move 2 was a guess .* cut the win chance/,
  },
  "a win": {
    save: () => saved({ cmd: "new", layout: ["*.", ".."] }, open(1, 1), open(0, 1), open(1, 0)),
    verdict: /^Won/,
  },
};

/** Returns what the command line, the text frontend and the replay viewer print about a file. */
function printedByPrograms(file, home) {
  const folders = [`${REPOSITORY}/frontends/python`, `${REPOSITORY}/tests/frontends`];
  const env = { ...process.env, MINEWIRE_HOME: home, PYTHONPATH: folders.join(delimiter) };
  const run = (program, ...args) =>
    execFileSync(program, args, { env, input: "", encoding: "utf8" }).replace(/\s+/g, " ");
  return {
    commandLine: run(MINEWIRE_ENGINE, "review", file),
    text: run(env.PYTHON, `${REPOSITORY}/frontends/play`, "--ui", "text", "--board", file),
    viewer: run(env.PYTHON, `${REPOSITORY}/tests/web/viewer_text.py`, file),
  };
}

/** The page makes a heading of the verdict's first clause, which changes its case and its stop. */
function withoutCaseOrStops(text) {
  return text
    .toLowerCase()
    .replace(/[:.]?(\s+|$)/g, " ")
    .trim();
}

for (const [name, { save, verdict, hasLuck = true }] of Object.entries(GAMES)) {
  test(`every frontend gives the same verdict on ${name}`, async ({ player, page }, testInfo) => {
    const [file, data] = [testInfo.outputPath("game.json"), save()];
    writeFileSync(file, data);
    const review = ask({ cmd: "import", data: `${data}` }, { cmd: "review", effort: "deep" });
    expect(review.verdict.text).toMatch(verdict);

    const { commandLine, text, viewer } = printedByPrograms(file, testInfo.outputPath("home"));
    await player.visit();
    await player.drop("game.json", data);
    await expect(player.caption).toHaveText("Review of game.json");
    await page.getByRole("slider").press("End");
    await expect(player.notes).toContainText("3BV/s");
    const shown = await player.notes.innerText();

    for (const printed of [commandLine, text, viewer])
      expect(printed).toContain(review.verdict.text);
    expect(withoutCaseOrStops(shown)).toContain(withoutCaseOrStops(review.verdict.text));
    // The text frontend has no review, so it shows neither the mistakes nor the start chance.
    const startChance = hasLuck ? `${(100 * review.start_chance).toFixed(1)}%` : undefined;
    for (const words of [commandLine, viewer, shown]) {
      expect(words).toContain(review.mistakes_text);
      expect(words.match(START_CHANCE)?.[0]).toBe(startChance);
    }
  });
}
