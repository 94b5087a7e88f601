export type { Entry } from "../core/entry.ts";
export type { PasteProblem, PasteProblemCode } from "./paste/problem.ts";
export { type ParsedServers, parseServers } from "./paste/read.ts";
