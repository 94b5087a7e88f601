import type { Entry } from "../../core/entry.ts";
import type { Path } from "../../core/json.ts";
import type { DocumentFault } from "../document-error.ts";
import type { Position } from "../document-types.ts";

export type PasteProblemCode =
  | DocumentFault
  | "too-large"
  | "too-many-servers"
  | "unknown-client"
  | "no-servers"
  | "not-understood"
  // In command lines and in lines of variables or headers.
  | "shell-syntax"
  | "ambiguous-backslash"
  | "unknown-option"
  | "missing-argument"
  | "bad-pair"
  | "bad-url"
  // About one server.
  | "no-target"
  | "command-and-url"
  | "wrong-type"
  | "unknown-transport"
  | "transport-assumed"
  | "name-repeated"
  | "other-options";

/** Something wrong with pasted text. It has a place and a cause, and quotes no value. */
export interface PasteProblem extends Partial<Position> {
  code: PasteProblemCode;
  /** After an error, the server that it names is not fit to save; without a `key`, part of the text was not read. */
  severity: "error" | "warning";
  key?: string;
  /** The field, in the spelling of the text. */
  path?: Path;
}

/** A problem as a reader finds it: at an offset into the text that it was given. */
export interface Finding extends Omit<PasteProblem, "key" | "line" | "column"> {
  offset: number;
}

/** A server as a reader finds it. */
export interface Found {
  /** Absent where the text gives none. */
  key?: string;
  entry: Entry;
  /** Whose format it is in, where the text tells. */
  client?: string;
  offset: number;
  findings: Finding[];
}

/** Ends the reading of one piece of text. */
export class Unreadable extends Error {
  constructor(
    readonly code: PasteProblemCode,
    readonly offset: number,
  ) {
    super(code);
  }
}
