import { loadEngine } from "minewire";
import { Page } from "./page";
import { find } from "./view/dom";
import { notifyError } from "./view/notices";

try {
  const engine = await loadEngine();
  new Page(engine, await engine.hello()).start();
} catch (error) {
  notifyError(error);
  find("#caption").textContent = "The game cannot start";
  find("main").ariaBusy = "false";
}
