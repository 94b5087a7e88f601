import type { Path } from "../json.ts";

export type ReferenceKind = "env" | "input" | "file" | "editor";

export interface Form {
  kind: ReferenceKind;
  /** Captures the name, then the default if the form has one. */
  pattern: RegExp;
  spell(name: string, fallback?: string): string;
  /** Nothing marks where the name ends, so a password with a `$` in it looks the same. */
  bare?: true;
  /** It works only as the whole value. */
  whole?: true;
}

const NAME = "[A-Za-z_]\\w*";
// Names are shown, so they stop short of any way to write a default, which may be a secret.
const ENV_NAME = "[\\p{L}\\w.()]+";
const INPUT_ID = "[^{}:=|]+";
const FILE_PATH = `(?:[A-Za-z]:(?=[\\\\/]))?${INPUT_ID}`;

function delimited(kind: ReferenceKind, open: string, name: string): Form {
  const pattern = new RegExp(`${open.replace(/[${]/g, "\\$&")}(${name})\\}`, "gu");
  return { kind, pattern, spell: (variable) => `${open}${variable}}` };
}

/** The same form with `:-default` before its closing brace. */
function defaulted({ kind, pattern, spell }: Form): Form {
  return {
    kind,
    pattern: new RegExp(pattern.source.replace(/\\\}$/, ":-([^{}]*)$&"), pattern.flags),
    spell: (name, fallback) => spell(`${name}:-${fallback}`),
  };
}

const editorVariables = (names: string): Form => delimited("editor", "${", names);

const BARE: Form = { kind: "env", pattern: /\$([A-Za-z_]\w*)/g, spell: (name) => `$${name}`, bare: true };
const LEADING: Form = { ...BARE, pattern: /^\$([A-Za-z_]\w*)$/g, whole: true };
const BRACED = delimited("env", "${", NAME);
const DEFAULTED = defaulted(BRACED);
const ENV = delimited("env", "${env:", ENV_NAME);
const INPUT = delimited("input", "${input:", INPUT_ID);
const FILE = delimited("file", "${file:", FILE_PATH);
const PLAIN_ENV = delimited("env", "{env:", ENV_NAME);
const PLAIN_FILE = delimited("file", "{file:", FILE_PATH);
const EDITOR = editorVariables("userHome|workspaceFolder|workspaceFolderBasename|pathSeparator|/");
// No client expands these, but people write them.
const MISTAKEN = [delimited("env", "@{", NAME), ...[ENV, INPUT, FILE, PLAIN_ENV, PLAIN_FILE].map(defaulted)];

/** Whatever a person may have meant as a reference. Of two forms that match at one place, the earlier counts. */
export const ALL_FORMS = [EDITOR, DEFAULTED, ENV, INPUT, FILE, BRACED, PLAIN_ENV, PLAIN_FILE, ...MISTAKEN, BARE];

export const SHELL_FORMS = [BARE, BRACED, DEFAULTED];

/** What becomes of a reference to an unset variable. With `fails`, the client may refuse the whole file. */
export type WhenUnset = "kept" | "empty" | "fails" | "unknown";

export interface VariableSyntax {
  /** The first form of each kind is the one that we write. */
  forms: readonly Form[];
  /** The fields in which they expand; all, if absent. */
  fields?: readonly string[];
  unset: WhenUnset;
  /** Fields where an unset variable becomes empty, whatever `unset` says. */
  emptyIn?: readonly string[];
  /** Variables are named in fields of their own, as in `named-variables.ts`. */
  namesVariables?: true;
  /** `envFile` names a file of more variables for a local server. */
  readsEnvFile?: true;
}

const CONNECTION = ["command", "args", "env", "url", "headers"];
const NONE: VariableSyntax = { forms: [], unset: "unknown" };

const SYNTAX = new Map<string, VariableSyntax>([
  ["claude-code", { forms: [BRACED, DEFAULTED], fields: CONNECTION, unset: "kept" }],
  ["claude-desktop", NONE],
  ["cursor", { forms: [ENV, EDITOR], fields: [...CONNECTION, "envFile"], unset: "unknown", readsEnvFile: true }],
  ["vscode", { forms: [ENV, INPUT, EDITOR], unset: "empty", readsEnvFile: true }],
  ["codex", { ...NONE, namesVariables: true }],
  ["gemini", { forms: [BRACED, DEFAULTED, BARE], unset: "kept", emptyIn: ["env", "headers"] }],
  ["windsurf", { forms: [ENV, FILE], fields: CONNECTION, unset: "empty" }],
  ["cline", { forms: [ENV], unset: "kept" }],
  ["zed", NONE],
  ["opencode", { forms: [PLAIN_ENV, PLAIN_FILE], unset: "empty" }],
  ["claude-code-java", { forms: [BRACED], fields: ["env"], unset: "empty" }],
  ["deerflow", { forms: [LEADING], unset: "fails" }],
  ["a2c", { forms: [ENV, INPUT, editorVariables("userHome|pathSeparator")], unset: "unknown", readsEnvFile: true }],
]);

export function syntaxOf(clientId: string): VariableSyntax {
  return SYNTAX.get(clientId) ?? NONE;
}

function fieldAt([field = "", nativeField = ""]: Path): string {
  return field === "extra" ? nativeField : field;
}

/** The forms that this client expands at this place in an entry. */
export function formsAt(clientId: string, path: Path): readonly Form[] {
  const { forms, fields } = syntaxOf(clientId);
  return !fields || fields.includes(fieldAt(path)) ? forms : [];
}

export function whenUnset(clientId: string, path: Path): WhenUnset {
  const { unset, emptyIn } = syntaxOf(clientId);
  return emptyIn?.includes(fieldAt(path)) ? "empty" : unset;
}
