import assert from "node:assert/strict";
import { startsWith } from "../../src/core/json.ts";
import { editDocument, parseDocument } from "../../src/formats/document.ts";
import { INDEPENDENT, KEYS, pick, STRINGS } from "./document-samples.ts";

/** Objects become Maps, so that the expected value is worked out with none of the code under test. */
function toModel(value) {
  if (Array.isArray(value)) return value.map(toModel);
  if (typeof value !== "object" || value === null) return value;
  return new Map(Object.entries(value).map(([key, child]) => [key, toModel(child)]));
}

function toValue(model) {
  if (Array.isArray(model)) return model.map(toValue);
  return model instanceof Map ? Object.fromEntries([...model].map(([key, child]) => [key, toValue(child)])) : model;
}

/** A TOML table with no header of its own goes with its last key, so empty tables are left out of comparisons. */
function withoutEmptyTables(model) {
  if (Array.isArray(model)) return model.map(withoutEmptyTables);
  if (!(model instanceof Map)) return model;
  const entries = [...model].map(([key, child]) => [key, withoutEmptyTables(child)] as const);
  return new Map(entries.filter(([, child]) => child?.size !== 0));
}

function someValue(choose, depth = 0) {
  const kind = choose(depth > 1 ? 2 : 4);
  if (kind < 2) return pick(choose, kind === 0 ? STRINGS : [0, 42, -1.5, true, false]);
  const items = Array.from({ length: choose(3) }, () => someValue(choose, depth + 1));
  return kind === 2 ? items : new Map(items.map((item) => [pick(choose, KEYS), item]));
}

/** Mostly a near copy, as a form would save it. */
function variantOf(choose, model) {
  if (typeof model !== "object" || model === null || choose(6) === 5) return someValue(choose);
  const vary = (item) => pick(choose, [() => [item], () => [item], () => [], () => [variantOf(choose, item)]])();
  const extra = () => (choose(4) === 3 ? [someValue(choose, 1)] : []);
  if (Array.isArray(model)) return [...extra(), ...model.flatMap((item) => [...vary(item), ...extra()])];
  const kept = [...model].flatMap(([key, child]) => vary(child).map((item) => [key, item]));
  return new Map([...kept, ...extra().map((item) => [pick(choose, KEYS), item])]);
}

function someObject(choose, root) {
  const path: string[] = [];
  let object = root;
  for (;;) {
    const inner = [...object].filter(([, child]) => child instanceof Map);
    if (inner.length === 0 || choose(3) === 0) return { path, object };
    const [key, child] = pick(choose, inner);
    path.push(key);
    object = child;
  }
}

/** Makes up an edit and applies it to `model`. */
function someEdit(choose, model) {
  const { path, object } = someObject(choose, model);
  const key = object.size > 0 ? pick(choose, [...object.keys()]) : undefined;
  const free = pick(choose, [...KEYS.filter((name) => !object.has(name)), `new ${object.size}`]);
  const op = key === undefined || object.has(free) ? "add" : pick(choose, ["set", "add", "remove", "rename"]);
  if (op === "remove" || op === "rename") {
    if (op === "rename") object.set(free, object.get(key));
    object.delete(key);
    return { op, path: [...path, key], to: free };
  }
  const [name, value] = op === "add" ? [free, someValue(choose)] : [key, variantOf(choose, object.get(key))];
  object.set(name, value);
  return { op: "set", path: [...path, name], value: toValue(value) };
}

function explained(details, check) {
  try {
    check();
  } catch (cause) {
    throw new Error(`${cause.message}\n${JSON.stringify(details, null, 1)}`, { cause });
  }
}

/** Another parser reads the intended value, and comments and entries away from the edits are there to the byte. */
export function checkEdits(choose, syntax, { text, marks }) {
  const model = toModel(INDEPENDENT[syntax](text));
  const edits = Array.from({ length: 1 + choose(4) }, () => someEdit(choose, model));
  const details = { text, edits, edited: "" };
  explained(details, () => {
    const edited = editDocument(parseDocument(text, syntax), edits).text;
    details.edited = edited;
    const comparable = syntax === "toml" ? withoutEmptyTables : (value) => value;
    assert.deepEqual(comparable(toModel(INDEPENDENT[syntax](edited))), comparable(model));
    for (const { path, text, isComment } of marks) {
      const isTouched = edits.some(
        (edit) => startsWith(path, edit.path) || (!isComment && startsWith(edit.path, path)),
      );
      assert.ok(isTouched || edited.includes(text), `lost ${text}`);
    }
    assert.equal(edited.startsWith("\uFEFF"), text.startsWith("\uFEFF"));
  });
}

/** Adding beside other entries and deleting again, and renaming and back, give the same bytes. */
export function checkRoundTrips(choose, syntax, { text }) {
  const document = parseDocument(text, syntax);
  const { path, object } = someObject(choose, toModel(document.value));
  if (object.size === 0) return;
  const key = pick(choose, [...object.keys()]);
  const value = Object.fromEntries([
    ["command", "npx"],
    [pick(choose, KEYS), toValue(someValue(choose))],
  ]);
  // Whether a key had quotes that it did not need is forgotten while it has a name that needs them.
  const to = /^[\w-]+$/.test(key) ? "renamed" : "re named";
  const trips = [
    [
      { op: "set", path: [...path, "added"], value },
      { op: "remove", path: [...path, "added"] },
    ],
    [
      { op: "rename", path: [...path, key], to },
      { op: "rename", path: [...path, to], to: key },
    ],
  ];
  for (const [there, back] of trips) {
    const details = { text, there, edited: "" };
    explained(details, () => {
      const edited = editDocument(document, [there]);
      details.edited = edited.text;
      assert.notEqual(edited.text, text);
      assert.equal(editDocument(edited, [back]).text, text);
    });
  }
}
