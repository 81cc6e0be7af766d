// In a browser, the engine runs on this worker. The first message is a `WorkerStart`, and each
// later one is a request line.
import { messageOf } from "./errors.js";
import { directTransport, WasmEngine } from "./wasm.js";

export type WorkerStart = { module: WebAssembly.Module; clockStep: number | undefined };
export type WorkerMessage = { reply: string } | { death: string };

const post = (message: WorkerMessage) => postMessage(message);

self.onmessage = ({ data: { module, clockStep } }: MessageEvent<WorkerStart>) => {
  const transport = WasmEngine.start(module, clockStep).then((wasm) =>
    directTransport(wasm, {
      onReply: (reply) => post({ reply }),
      onDeath: (death) => post({ death }),
    }),
  );
  self.onmessage = ({ data: line }: MessageEvent<string>) =>
    transport.then(
      (started) => started.send(line),
      (error) => post({ death: messageOf(error) }),
    );
};
