import { constants, readFile, stat } from "node:fs/promises";
import { StorageError } from "../workspace/storage.ts";
import { ignoreMissing } from "./errno.ts";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The text of a regular file, BOM included; `undefined` where there is none. */
export async function readText(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(ignoreMissing);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new StorageError("not-a-file");
  if (stats.size > MAX_FILE_BYTES) throw new StorageError("too-large");
  // O_NONBLOCK: a FIFO that has just taken the file's place must not hang the read.
  const bytes = await readFile(path, { flag: constants.O_RDONLY | constants.O_NONBLOCK }).catch(ignoreMissing);
  return bytes && utf8.decode(bytes);
}
