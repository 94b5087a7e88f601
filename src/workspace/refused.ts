import type { Path } from "../core/json.ts";
import type { Reason } from "../core/protocol/reasons.ts";
import type { Contents } from "./snapshot.ts";

/** A request that is turned down. The app answers with its reason. */
export class Refused extends Error {
  override readonly name = "Refused";

  constructor(readonly reason: Reason) {
    super(reason.code);
  }
}

export function refuseFields(
  code: Extract<Reason, { key: string; paths: Path[] }>["code"],
  key: string,
  paths: Path[],
): void {
  if (paths.length > 0) throw new Refused({ code, key, paths });
}

/** A source that could not be read in full is an error, never an empty list, and is never written (FILE-3). */
export function readable<T extends Contents>(contents: T): T {
  const problem = contents.problems.find(({ severity }) => severity === "error");
  if (problem) throw new Refused({ code: "file-problem", problem });
  return contents;
}
