// The page as a player uses it: by finger on a phone, and otherwise by mouse.
import { test as base, expect } from "@playwright/test";

/** Its link opens the top left corner, and leaves OPENED. */
export const LAYOUT = ["....*", "....*", "*.*..", ".....", "....."];
export const OPENED = ["0002#", "1213#", "#####", "#####", "#####"];
export const BOARD_LINK = "#board=5x5:0,0,m3319400";

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Player {
  constructor(page, hasTouch = false) {
    this.page = page;
    this.hasTouch = hasTouch;
    this.notes = page.locator("#notes");
    this.notices = page.getByRole("alert");
  }

  async visit(link = "") {
    await this.page.goto(`./${link}`);
    await this.settled();
  }

  settled() {
    return expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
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

  /** Deals a game with these choices of the level's dialog. */
  async choose(...choices) {
    await this.#hit(this.page.locator("#level-name"));
    for (const name of choices) await this.#hit(this.page.getByRole("radio", { name }));
    await this.press("Play");
    await this.settled();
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

  async drop(name, bytes) {
    const holdFile = ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    };
    const dataTransfer = await this.page.evaluateHandle(holdFile, [name, [...Buffer.from(bytes)]]);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** The rows on screen, in the protocol's characters. */
  async board() {
    await this.settled();
    const read = (rows) => rows.map((row) => [...row.children].map((cell) => cell.dataset.symbol));
    const rows = await this.page.locator("[role=row]").evaluateAll(read);
    return rows.map((row) => row.join(""));
  }

  sees(board) {
    return expect.poll(() => this.board()).toEqual(board);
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
