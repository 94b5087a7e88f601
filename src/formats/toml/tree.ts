import type { AST } from "toml-eslint-parser";
import type { Json, JsonObject } from "../../core/json.ts";
import { DocumentError, MAX_DEPTH } from "../document-error.ts";
import type { Position } from "../document-types.ts";

export type Statement = AST.TOMLTable | AST.TOMLKeyValue;
export type KeyPart = AST.TOMLBare | AST.TOMLQuoted;

/** One place in the document's value. TOML may spread its text all over the file. */
export interface Slot {
  depth: number;
  /** Each header and `key = value` whose key runs through this slot, in order, with the part that names it. */
  mentions: { statement: Statement; part: KeyPart }[];
  /** The text of a value; other slots are tables or arrays made by headers and dotted keys. */
  literal?: AST.TOMLContentNode;
  header?: AST.TOMLTable;
  children: Map<string, Slot>;
  items?: Slot[];
}

export function nameOf(part: KeyPart): string {
  return part.type === "TOMLBare" ? part.name : part.value;
}

export function startOf({ loc }: AST.TOMLNode): Position {
  return { line: loc.start.line, column: loc.start.column + 1 };
}

function newSlot(parent: Slot, node: AST.TOMLNode): Slot {
  checkDepth(parent, node);
  return { depth: parent.depth + 1, mentions: [], children: new Map() };
}

function checkDepth(container: Slot, node: AST.TOMLNode): void {
  if (container.depth > MAX_DEPTH) throw new DocumentError("too-deep", startOf(node));
}

/** Follows a statement's key. A header goes into the latest table of each array of tables on its way. */
function follow(from: Slot, statement: Statement): Slot {
  return statement.key.keys.reduce((parent, part, index, parts) => {
    const slot = parent.children.get(nameOf(part)) ?? newSlot(parent, part);
    parent.children.set(nameOf(part), slot);
    slot.mentions.push({ statement, part });
    if (statement.type === "TOMLTable" && statement.kind === "array" && index === parts.length - 1) {
      slot.items ??= [];
      slot.items.push(newSlot(slot, part));
    }
    const item = slot.items?.at(-1);
    item?.mentions.push({ statement, part });
    return item ?? slot;
  }, from);
}

function addLiteral(slot: Slot, literal: AST.TOMLContentNode): Slot {
  slot.literal = literal;
  if (literal.type !== "TOMLValue") checkDepth(slot, literal);
  if (literal.type === "TOMLInlineTable") addStatements(slot, literal.body);
  if (literal.type === "TOMLArray") slot.items = literal.elements.map((item) => addLiteral(newSlot(slot, item), item));
  return slot;
}

function addStatements(table: Slot, statements: readonly Statement[]): void {
  for (const statement of statements) {
    const slot = follow(table, statement);
    if (statement.type === "TOMLKeyValue") {
      addLiteral(slot, statement.value);
    } else {
      checkDepth(slot, statement);
      slot.header = statement;
      addStatements(slot, statement.body);
    }
  }
}

export function treeOf(top: AST.TOMLTopLevelTable): Slot {
  const root: Slot = { depth: 1, mentions: [], children: new Map() };
  addStatements(root, top.body);
  return root;
}

export function isTable(slot: Slot): boolean {
  return !slot.items && slot.literal?.type !== "TOMLValue";
}

export function tableValue(table: Slot): JsonObject {
  return Object.fromEntries(Array.from(table.children, ([key, child]) => [key, slotValue(child)]));
}

/** Dates and times read as the text that they are written in. */
function slotValue(slot: Slot): Json {
  if (slot.literal?.type === "TOMLValue")
    return "datetime" in slot.literal ? slot.literal.datetime : slot.literal.value;
  return slot.items ? slot.items.map(slotValue) : tableValue(slot);
}
