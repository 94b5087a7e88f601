import type { AST } from "toml-eslint-parser";
import { entriesOf, isObject, type Json } from "../../core/json.ts";
import { DocumentError } from "../document-error.ts";
import { defaultStyle, type List, printItems, type Style, styleAt } from "../document-style.ts";
import { type KeyPart, nameOf, type Slot } from "./tree.ts";

export interface TomlPrinter {
  /** A value laid out and quoted like `model`. */
  value(value: Json, model: Slot | undefined, style: Style): string;
  pair(key: readonly string[], value: Json, model: Slot | undefined, style: Style): string;
  style: Style;
}

const BARE_KEY = /^[\w-]+$/;

function printString(value: string, quote: "basic" | "literal"): string {
  if (/\p{Surrogate}/u.test(value)) throw new DocumentError("unwritable-value");
  if (quote === "literal" && !/['\p{Cc}]/u.test(value)) return `'${value}'`;
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}

function printNumber(value: number, isFloat: boolean): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf").toLowerCase();
  if (Object.is(value, -0)) return "-0.0";
  if (!Number.isInteger(value)) return String(value);
  return Number.isSafeInteger(value) ? value.toFixed(isFloat ? 1 : 0) : value.toExponential();
}

/** Quotes that a key does not need, or single ones, are somebody's habit. */
export function isQuotedByChoice(part: KeyPart | undefined): part is AST.TOMLQuoted {
  return part?.type === "TOMLQuoted" && (part.style === "literal" || BARE_KEY.test(nameOf(part)));
}

export function printKey(key: string, model?: KeyPart): string {
  if (isQuotedByChoice(model)) return printString(key, model.style);
  return BARE_KEY.test(key) ? key : printString(key, "basic");
}

export function listOf(node: AST.TOMLArray | AST.TOMLInlineTable): List {
  const items = node.type === "TOMLArray" ? node.elements : node.body;
  return {
    open: node.range[0],
    close: node.range[1] - 1,
    items: items.map(({ range: [start, end] }) => ({ start, end })),
  };
}

export function tomlPrinter(text: string, top: AST.TOMLTopLevelTable): TomlPrinter {
  const { tokens } = top.parent;
  const count = (type: AST.TokenType): number => tokens.filter((token) => token.type === type).length;
  const usualQuote = count("LiteralString") > count("BasicString") ? "literal" : "basic";
  const firstEquals = tokens.find((token) => token.type === "Punctuator" && token.value === "=");
  const usualEquals = firstEquals && text[firstEquals.range[1]] !== " " ? "=" : " = ";

  function equalsLike(model: Slot | undefined): string {
    if (model?.literal?.parent.type !== "TOMLKeyValue") return usualEquals;
    const { key, value } = model.literal.parent;
    return text.slice(key.range[1], value.range[0]).replace(/[ \t]+/g, " ");
  }

  function styleLike(model: AST.TOMLContentNode | undefined, value: Json, outer: Style): Style {
    const oneLine = { ...outer, indent: undefined };
    if (model?.type !== "TOMLArray" && model?.type !== "TOMLInlineTable") return oneLine;
    const list = listOf(model);
    const copied = styleAt(text, list, 0, oneLine);
    // TOML 1.0 allows no line breaks between braces.
    return { ...copied, indent: copied.indent === undefined || isObject(value) ? undefined : outer.indent };
  }

  function printValue(value: Json, model: Slot | undefined, outer: Style): string {
    if (value === null) throw new DocumentError("unwritable-value");
    const scalar = model?.literal?.type === "TOMLValue" ? model.literal : undefined;
    if (typeof value === "string") return printString(value, scalar?.kind === "string" ? scalar.style : usualQuote);
    if (typeof value === "number") return printNumber(value, scalar?.kind === "float");
    if (typeof value === "boolean") return String(value);
    const style = styleLike(model?.literal, value, outer);
    if (Array.isArray(value)) {
      const items = value.map((item) => (inner: Style) => printValue(item, model?.items?.at(-1), inner));
      return `[${printItems("[", items, style)}]`;
    }
    const pairs = entriesOf(value).map(([key, child]) => (inner: Style) => {
      return printPair([printKey(key)], child, model?.children.get(key), inner);
    });
    return `{${printItems("{", pairs, style)}}`;
  }

  function printPair(key: readonly string[], value: Json, model: Slot | undefined, style: Style): string {
    return key.join(".") + equalsLike(model) + printValue(value, model, style);
  }

  return { value: printValue, pair: printPair, style: defaultStyle(text) };
}
