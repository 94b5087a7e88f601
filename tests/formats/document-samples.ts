import JSON5 from "json5";
import { parseTOML } from "toml-eslint-parser";

/** Returns a whole number below `bound`. Low numbers make small, plain samples, so failures shrink well. */
export type Choose = (bound: number) => number;

/** A stretch of text that belongs to `path`. A comment outlives edits below its path; a whole entry cannot. */
export interface Mark {
  path: string[];
  text: string;
  isComment: boolean;
}

export const KEYS = [
  "a",
  "b",
  "env",
  "args",
  "x-y",
  "7",
  "@acme/docs.v2",
  "Team Wiki",
  "__proto__",
  "constructor",
  "é",
  "",
];
export const STRINGS = [
  "x",
  "",
  "a b",
  "// no",
  "# no",
  "/* no */",
  "],}",
  'q"q',
  "it's",
  "C:\\dir\\",
  "l\nl",
  "😀\x7f",
];

/** A linear congruential generator: fast-check would take longer to make these inputs than we take to edit them. */
export function seeded(seed): Choose {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const pick = (choose, options) => options[choose(options.length)];

function someKeys(choose, most) {
  const first = choose(KEYS.length);
  return Array.from({ length: choose(most + 1) }, (_, i) => KEYS[(first + i * 5) % KEYS.length]);
}

function marker() {
  const marks: Mark[] = [];
  const mark = (path, text, isComment = false) => {
    marks.push({ path, text, isComment });
    return text;
  };
  return {
    marks,
    mark,
    comment: (path, open, close = "") => mark(path, `${open} "n${marks.length}": [1, {${close}`, true),
  };
}

/** Comments anywhere, trailing commas, commas first, duplicate keys, CRLF and a BOM. */
export function jsonSample(choose: Choose) {
  const { marks, mark, comment } = marker();
  const eol = pick(choose, ["\n", "\r\n"]);
  const step = pick(choose, ["  ", "\t", "    ", ""]);
  const block = (path) => (choose(10) === 9 ? ` ${comment(path, "/*", pick(choose, ["*/", `${eol}*/`]))}` : "");

  // Everything in an array belongs to the array's path.
  function list(path, depth, isArray, inArray) {
    const isSpread = choose(3) > 0;
    const indent = step.repeat(depth + 1);
    const gap = (owner, next) => {
      if (isSpread === (choose(12) === 11)) return block(owner) + pick(choose, [" ", ""]);
      const trailing = pick(choose, [0, 0, 0, 0, 1, 2]);
      const lineEnd = trailing === 1 ? ` ${comment(owner, "//")}` : trailing === 2 ? " " : block(owner);
      const above = choose(6) === 5 ? eol + indent + comment(path, "//") : choose(8) === 7 ? eol : "";
      return lineEnd + above + eol + next;
    };
    const keys = someKeys(choose, depth > 2 ? 1 : 3);
    if (keys.length > 0 && choose(12) === 11) keys.push(keys[0]);
    let text = gap(path, keys.length > 0 ? indent : step.repeat(depth));
    keys.forEach((key, i) => {
      const own = isArray || inArray ? path : [...path, key];
      const isLast = i === keys.length - 1;
      const name = isArray ? "" : JSON.stringify(key) + block(own) + pick(choose, [": ", ":", " : "]);
      text += mark(own, name + value(own, depth + 1, isArray || inArray)) + block(own);
      if (!isLast || choose(4) === 3) text += choose(20) === 19 ? `${eol},` : ",";
      text += gap(own, isLast ? step.repeat(depth) : indent);
    });
    return isArray ? `[${text}]` : `{${text}}`;
  }

  function value(path, depth, inArray) {
    const kind = choose(depth > 3 ? 2 : 5);
    if (kind === 0) return JSON.stringify(pick(choose, STRINGS));
    if (kind === 1)
      return pick(choose, ["1", "true", "null", "-0", "1.50", "1E3", "12345678901234567890", '"\\u0041"']);
    return list(path, depth, kind === 2, inArray);
  }

  const head = pick(choose, ["", "", "\uFEFF"]) + (choose(4) === 3 ? comment([], "//") + eol : "");
  return { text: head + list([], 0, false, false) + block([]) + pick(choose, [eol, ""]), marks };
}

/** Headers in any order, implicit and inline tables, dotted keys, arrays of tables, comments, CRLF and a BOM. */
export function tomlSample(choose: Choose) {
  const { marks, mark, comment } = marker();
  const eol = pick(choose, ["\n", "\r\n"]);
  const indent = pick(choose, ["", "", "  "]);
  const quote = (text) =>
    choose(3) === 2 && !/['\p{Cc}]/u.test(text) ? `'${text}'` : JSON.stringify(text).replace("\x7f", "\\u007F");
  const spell = (key) => (/^[\w-]+$/.test(key) && choose(8) < 7 ? key : quote(key));
  const dotted = (keys) => keys.map(spell).join(choose(12) === 11 ? " . " : ".");
  const lineEnd = (path) => pick(choose, [() => "", () => "", () => " ", () => ` ${comment(path, "#")}`])();
  const above = (path) => pick(choose, [() => "", () => "", () => eol, () => comment(path, "#") + eol])();
  const under = (path, key, inArray) => (inArray ? path : [...path, key]);
  const SCALARS = ["1", "true", "0x1F", "1_000", "1.50", "-inf", "nan", "1979-05-27T07:32:00Z", '"""\nl\n[l]"""'];

  function value(path, depth, inArray) {
    const kind = choose(depth > 3 ? 2 : 4);
    if (kind === 0) return quote(pick(choose, STRINGS));
    if (kind === 1) return pick(choose, SCALARS);
    if (kind === 2) {
      const all = someKeys(choose, 3).flatMap((key) => pairs(under(path, key, inArray), [key], depth + 1, inArray));
      const padding = all.length > 0 ? pick(choose, [" ", ""]) : "";
      return `{${padding}${all.map((pair) => pair.text).join(", ")}${padding}}`;
    }
    const items = someKeys(choose, 3).map(() => value(path, depth + 1, true));
    if (choose(2) === 0) return `[${items.join(pick(choose, [", ", ","]))}]`;
    const comma = (i) => (i < items.length - 1 || choose(2) ? "," : "");
    return `[${eol}${items.map((item, i) => `${above(path)}  ${item}${comma(i)}${lineEnd(path)}${eol}`).join("")}]`;
  }

  function pairs(path, keys, depth, inArray) {
    const children = depth < 3 && choose(4) === 3 ? someKeys(choose, 2) : [];
    if (children.length > 0) {
      return children.flatMap((key) => pairs(under(path, key, inArray), [...keys, key], depth + 1, inArray));
    }
    return [{ path, text: mark(path, dotted(keys) + pick(choose, [" = ", "="]) + value(path, depth, inArray)) }];
  }

  function table(path, keys, inArray, isArrayItem) {
    const lines: string[] = [];
    const sections: string[] = [];
    for (const key of someKeys(choose, 3)) {
      const own = under(path, key, inArray);
      const kind = keys.length > 2 ? 0 : choose(6);
      if (kind < 3) {
        for (const pair of pairs(own, [key], keys.length + 1, inArray)) {
          lines.push(above(path) + indent + pair.text + lineEnd(pair.path));
        }
      } else if (kind < 5) sections.push(...table(own, [...keys, key], inArray, false));
      else
        sections.push(
          [0, 1]
            .slice(choose(2))
            .flatMap(() => table(own, [...keys, key], true, true))
            .join(eol),
        );
    }
    if (choose(4) === 3) sections.push(...sections.splice(0, 1));
    if (keys.length === 0) return [...lines, ...sections];
    if (lines.length === 0 && sections.length > 0 && !isArrayItem && choose(4) < 3) return sections;
    const header = isArrayItem ? `[[${dotted(keys)}]]` : `[${dotted(keys)}]`;
    const own = [above(path.slice(0, inArray ? undefined : 0)) + header + lineEnd(path), ...lines].join(eol);
    return !isArrayItem && choose(8) === 7 ? [...sections, own] : [own, ...sections];
  }

  const body = [...table([], [], false, false), ...(choose(4) === 3 ? [comment([], "#")] : [])].join(eol);
  return { text: pick(choose, ["", "", "\uFEFF"]) + body + pick(choose, [eol, ""]), marks };
}

export const SAMPLES = { json: jsonSample, toml: tomlSample };

/** That parser's own `getStaticTOMLValue` takes a key named `__proto__` for the prototype. */
function tomlValue(node, table = Object.create(null)) {
  if (node.type === "TOMLValue") return node.datetime ?? node.value;
  if (node.type === "TOMLArray") return node.elements.map((item) => tomlValue(item));
  const open = (keys) =>
    keys.reduce((parent, key, i) => {
      parent[key] ??= typeof keys[i + 1] === "number" ? [] : Object.create(null);
      return parent[key];
    }, table);
  for (const statement of node.body) {
    if (statement.type === "TOMLTable") tomlValue(statement, open(statement.resolvedKey));
    else {
      const keys = statement.key.keys.map((part) => part.name ?? part.value);
      open(keys.slice(0, -1))[keys.at(-1)] = tomlValue(statement.value);
    }
  }
  return table;
}

/** What another parser reads. */
export const INDEPENDENT = {
  json: (text) => JSON5.parse(text),
  toml: (text) => tomlValue(parseTOML(text.replace(/^\uFEFF/, ""), { tomlVersion: "1.1" }).body[0]),
};
