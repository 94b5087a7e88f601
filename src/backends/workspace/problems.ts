import { type ProblemList, problemListSchema } from "../../core/protocol/problems.ts";
import type { Http } from "../http.ts";

/** Of every source of the workspace. */
export function listProblems(http: Http, signal?: AbortSignal): Promise<ProblemList> {
  return http.json({ method: "GET", path: "/api/problems", signal }, problemListSchema);
}
