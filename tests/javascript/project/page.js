import { loadEngine } from "minewire";
import { tryEngine } from "./play.js";

tryEngine(loadEngine).then((text) => {
  document.body.append(Object.assign(document.createElement("output"), { textContent: text }));
});
