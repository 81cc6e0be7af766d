import { loadEngine } from "minewire";
import { playByHints } from "./play.js";

async function play() {
  const engine = await loadEngine();
  const { status } = await playByHints(engine, { no_guess: true, seed: 7 });
  const refusal = await engine.undo({ game: "absent" }).catch((error) => error.code);
  const waiting = engine.hello().catch((error) => error.name);
  await engine.close();
  return `${status}, ${refusal}, ${await waiting}`;
}

const output = document.createElement("output");
play()
  .catch(String)
  .then((text) => {
    output.textContent = text;
    document.body.append(output);
  });
