// These tests play one game in each stock browser. They use Puppeteer, because Playwright needs its
// own build of Firefox, and makes Chromium treat every tab as visible.
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { BOARD_LINK, poll } from "./player.js";

const { CHROMIUM, FIREFOX } = process.env;
const BROWSERS = [
  { browser: "chrome", executablePath: CHROMIUM, args: ["--no-sandbox", "--disable-gpu"] },
  { browser: "firefox", executablePath: FIREFOX },
];

for (const options of BROWSERS) {
  test(`a game in ${options.browser}, with a switch of tabs`, async ({ baseURL }) => {
    const browser = await puppeteer.launch({ ...options, timeout: 0 });
    try {
      await play(browser, baseURL);
    } finally {
      await browser.close();
    }
  });
}

async function play(browser, baseURL) {
  const page = await browser.newPage();
  const text = (selector) => page.$eval(selector, (element) => element.textContent);
  const shows = (selector, words) => poll(() => text(selector)).toMatch(words);
  const isPaused = () => page.$eval("#paused", (element) => element.checkVisibility());
  const click = (row, col, button) =>
    page.click(`[data-row="${row}"][data-col="${col}"]`, { button });

  await page.goto(baseURL + BOARD_LINK);
  await shows("#caption", "5 × 5");
  await click(2, 2, "right");
  await shows("#mines-left", "3");
  expect(await isPaused()).toBe(false);

  await (await browser.newPage()).bringToFront();
  await poll(() => page.evaluate(() => document.visibilityState)).toBe("hidden");
  await page.bringToFront();
  await poll(isPaused).toBe(true);

  await click(1, 2, "middle");
  await poll(isPaused).toBe(false);
  await page.reload();
  await shows("#mines-left", "3");
  await page.keyboard.press("i");
  await shows("#notes", "The ticked cell is safe");
  await click(4, 4, "left");
  await shows("#notes", "Won");
}
