import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { DocumentError, type DocumentFault, MAX_DEPTH, telltaleAt } from "../document-error.ts";
import { positionsIn, skip, skipBack } from "../document-text.ts";

/** The parser's errors carry a message and no code. */
const FAULTS: [RegExp, DocumentFault][] = [
  [/^Unterminated string|^Three or more quotes/, "unclosed-string"],
  [/^Unterminated (table-key|array)/, "missing-closing-bracket"],
  [/^Unterminated inline table/, "missing-closing-brace"],
  [/^Empty bare keys|dots? /, "missing-key"],
  [/^Must be a newline/, "missing-newline"],
  [/^Expected equal/, "missing-equals"],
  [/^Unspecified values|on the same line/, "missing-value"],
  [/^Expected comma/, "missing-comma"],
  [/^Defining a key/, "duplicate-key"],
  [/^Control characters|within comments/, "control-character"],
  [/escape sequence|^Invalid code point/, "bad-escape"],
  [/^Underscores|^Leading zeros/, "bad-number"],
  [/invalid (date|time)/, "bad-date"],
];

function faultOf(text: string, { message, index }: ParseError): DocumentFault {
  const fault = telltaleAt(text, index) ?? FAULTS.find(([pattern]) => pattern.test(message))?.[1];
  if (fault === "control-character" && skip(text, index, /\r?\n/y) > index) return "unclosed-string";
  const previousEnd = skipBack(text, index);
  const previousLine = text.slice(text.lastIndexOf("\n", previousEnd - 1) + 1, previousEnd);
  if (fault === "missing-value" && /^\s*\[[^\]]*$/.test(previousLine)) return "missing-closing-bracket";
  const isWord = skip(text, index, /[\p{L}$/~]/uy) > index && "=[,".includes(previousLine.slice(-1));
  return fault ?? (isWord ? "unquoted-text" : "unexpected-character");
}

const COMMENT_STRING_OR_PUNCTUATION =
  /#[^\n]*|"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?$)|'''[\s\S]*?(?:'{3,5}|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\n]*'?|[[\]{}.,=]/g;

/** The parser has no limit of its own: it would build the whole tree and then run out of stack. */
function refuseDeepNesting(text: string): void {
  let depth = 0;
  let dots = 0;
  for (const { 0: token, index } of text.matchAll(COMMENT_STRING_OR_PUNCTUATION)) {
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") depth--;
    if (token === ".") dots++;
    else if (token.length === 1) dots = 0;
    if (Math.max(depth, dots) > MAX_DEPTH) throw new DocumentError("too-deep", positionsIn(text)(index));
  }
}

export function parseProgram(text: string): AST.TOMLProgram {
  try {
    refuseDeepNesting(text);
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (error instanceof RangeError) throw new DocumentError("string-too-long");
    if (!(error instanceof ParseError)) throw error;
    throw new DocumentError(faultOf(text, error), positionsIn(text)(error.index));
  }
}
