// This module wraps files, pastes and links as sources. The engine detects each one's format.
import { type Engine, type Fields, type InspectReply, loadEngine } from "minewire";

const MAX_MEBIBYTES = 16;
/** Each cell is a DOM element, so a larger board would make the page too slow. */
const MAX_CELLS = 10_000;
/** PNG, JPEG and WebP files begin like this in base64. A file's name and type may be wrong. */
const PICTURE_START = /^(iVBORw0KGg|\/9j\/|UklGR)/;

export interface Source {
  /** These fields go into the `inspect` and `import` requests. */
  fields: Pick<Fields<"inspect">, "data" | "encoding" | "format" | "index">;
  /** A picture keeps its file, so that the page can draw it. */
  picture?: Blob;
}

/** Reads a file as raw bytes, because the engine handles encodings and binary formats. */
export async function fileSource(file: File): Promise<Source> {
  checkLength(file.size);
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  const data = `${reader.result}`.replace(/^data:(.*,)?/, "");
  return {
    fields: { data, encoding: "base64" },
    picture: PICTURE_START.test(data) ? file : undefined,
  };
}

export function textSource(data: string): Source {
  checkLength(data.length);
  return { fields: { data } };
}

export async function inspect(engine: Engine, { fields, picture }: Source): Promise<InspectReply> {
  const contents = await (picture ? inspectPicture(fields) : engine.inspect(fields));
  const cells = contents.rows * contents.cols;
  if (cells > MAX_CELLS) {
    throw new Error(`it has ${cells} cells, and this page draws at most ${MAX_CELLS}`);
  }
  return contents;
}

/** The picture reader is in a larger module, which is downloaded only when it is needed. */
async function inspectPicture(fields: Source["fields"]): Promise<InspectReply> {
  const reader = await loadEngine({ pictures: true });
  return reader.inspect(fields).finally(() => reader.close());
}

function checkLength(bytes: number): void {
  if (bytes > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`at over ${MAX_MEBIBYTES} MiB, it is too large to be a board`);
  }
}
