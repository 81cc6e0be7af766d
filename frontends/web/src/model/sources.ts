// Things for the engine to read.
import type { Fields } from "minewire";

const MOST_MEBIBYTES = 16;

export type Source = Pick<Fields<"import">, "data" | "encoding" | "format">;

/** The file's bytes go as they are: the engine deals with encodings and binary formats. */
export async function fileSource(file: File): Promise<Source> {
  if (file.size > MOST_MEBIBYTES * 2 ** 20) {
    throw new Error(`at over ${MOST_MEBIBYTES} MiB, it is too large to be a board`);
  }
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  return { data: `${reader.result}`.replace(/^data:(.*,)?/, ""), encoding: "base64" };
}

export function saveSource(save: string): Source {
  return { data: save, format: "save" };
}
