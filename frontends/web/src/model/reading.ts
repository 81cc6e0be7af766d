// Files, pastes and links. Only the engine knows what kind of thing each one is.
import { type Engine, type Fields, type InspectReply, loadEngine } from "minewire";

const MAX_MEBIBYTES = 16;
/** Each cell is an element, and many more would make the page crawl. */
const MAX_CELLS = 10_000;
/** How PNG, JPEG and WebP files begin, in base64. A file's name and type may be missing or wrong. */
const PICTURE_START = /^(iVBORw0KGg|\/9j\/|UklGR)/;

export interface Source {
  /** What `inspect` and `import` take. */
  fields: Pick<Fields<"inspect">, "data" | "encoding" | "format" | "index">;
  /** The file itself, if it is a picture. */
  picture?: Blob;
}

/** The file's bytes go as they are: the engine deals with encodings and binary formats. */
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

/** The reader of pictures is in a larger module, which a page that only plays never downloads. */
async function inspectPicture(fields: Source["fields"]): Promise<InspectReply> {
  const reader = await loadEngine({ pictures: true });
  return reader.inspect(fields).finally(() => reader.close());
}

function checkLength(bytes: number): void {
  if (bytes > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`at over ${MAX_MEBIBYTES} MiB, it is too large to be a board`);
  }
}
