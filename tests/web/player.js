// A `Player` uses the page as a person does: by finger on a phone, and otherwise by mouse.
import { test as base, expect } from "@playwright/test";
import { ask } from "./engine.js";

/** BOARD_LINK opens the top left corner of LAYOUT, which leaves the board OPENED. */
export const LAYOUT = ["....*", "....*", "*.*..", ".....", "....."];
export const OPENED = ["0002#", "1213#", "#####", "#####", "#####"];
export const BOARD_LINK = "#board=5x5:0,0,m3319400";

/** Playwright's own polling backs off to a whole second between tries. */
const POLL_MS = 20;

export function poll(read) {
  return expect.poll(read, { intervals: [POLL_MS] });
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Player {
  constructor(page, hasTouch = false) {
    this.page = page;
    this.hasTouch = hasTouch;
    this.notes = page.locator("#notes");
    this.notices = page.locator("#notices");
    this.caption = page.locator("#caption");
    this.total = page.getByLabel("The total of the whole board");
  }

  async visit(link = "") {
    await this.page.goto(`./${link}`);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Waits until the page has drawn every input. An `expect` would sleep between its tries. */
  async settled() {
    const isIdle = () => document.querySelector("main")?.ariaBusy === "false";
    await this.page.waitForFunction(isIdle, undefined, { polling: POLL_MS });
  }

  cell(row, col) {
    return this.page.locator(`[data-row="${row}"][data-col="${col}"]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A narrow screen has some of the buttons in a menu. */
  async press(name) {
    const isInMenu = ["Unfinished", "Open", "Share", "Help"].includes(name);
    if (isInMenu && (await this.button("Menu").isVisible())) await this.#hit(this.button("Menu"));
    await this.#hit(this.button(name));
  }

  /** Opens the level's dialog. A choice is a radio button's name, or an object of numbers to type. */
  async pick(...choices) {
    await this.#hit(this.page.locator("#level-name"));
    for (const name of choices) {
      if (typeof name === "string") await this.#hit(this.page.getByRole("radio", { name }));
      else await this.#type(name);
    }
  }

  /** Deals a game with these choices. */
  async choose(...choices) {
    await this.pick(...choices);
    await this.press("Play");
    await this.settled();
  }

  /** Returns the links that the Share dialog offers. */
  async share() {
    await this.press("Share");
    await expect(this.page.getByRole("dialog")).toBeVisible();
    const position = await this.page.getByLabel("This position").inputValue();
    const board = await this.page.getByLabel("This board").inputValue();
    await this.press("Close");
    return { position, board };
  }

  open(row, col) {
    return this.#hit(this.cell(row, col));
  }

  async flag(row, col) {
    const cell = this.cell(row, col);
    if (!this.hasTouch) return cell.click({ button: "right" });
    await this.touch("touchStart", await middleOf(cell));
    await expect(cell).toContainClass("held");
    await this.touch("touchEnd");
  }

  /** Gives the browser a finger's raw event, from which it makes out gestures by itself. */
  async touch(type, point, timestamp) {
    this.screen ??= this.page.context().newCDPSession(this.page);
    const touchPoints = point ? [point] : [];
    await (await this.screen).send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  }

  async paste(text) {
    await this.page.context().grantPermissions(["clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async pastePicture(png) {
    await this.page.context().grantPermissions(["clipboard-write"]);
    await this.page.evaluate(async (base64) => {
      const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
      await navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
    }, png.toString("base64"));
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async drop(name, bytes) {
    const holdFile = ([name, base64]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      transfer.items.add(new File([bytes], name));
      return transfer;
    };
    const file = [name, Buffer.from(bytes).toString("base64")];
    const dataTransfer = await this.page.evaluateHandle(holdFile, file);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Returns the save of this tab's game, and its layout. */
  async storedGame() {
    await this.settled();
    const { save } = JSON.parse(await this.page.evaluate(() => sessionStorage["minewire.game"]));
    const { data } = ask({ cmd: "load", save }, { cmd: "export", format: "grid" });
    return { save, layout: data.trim().split("\n") };
  }

  /** Returns the rows on screen, in the protocol's characters. */
  async board() {
    await this.settled();
    const read = (rows) => rows.map((row) => [...row.children].map((cell) => cell.dataset.symbol));
    const rows = await this.page.locator("[role=row]").evaluateAll(read);
    return rows.map((row) => row.join(""));
  }

  sees(board) {
    return poll(() => this.board()).toEqual(board);
  }

  async #type(numbers) {
    for (const [name, number] of Object.entries(numbers)) {
      await this.page.getByRole("spinbutton", { name }).fill(`${number}`);
    }
  }

  #hit(target) {
    return this.hasTouch ? target.tap() : target.click();
  }
}

export const test = base.extend({
  player: async ({ page, hasTouch }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new Player(page, hasTouch));
    expect(errors).toEqual([]);
  },
});
