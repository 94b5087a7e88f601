// The yardstick for an edit: parse, change one field, stringify and write atomically. Prints each edit's time.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import * as toml from "smol-toml";

const [file, map, key, edits] = process.argv.slice(2);
const json = { parse: JSON.parse, stringify: (value) => JSON.stringify(value, null, 2) };
const { parse, stringify } = file.endsWith(".toml") ? toml : json;

const times = Array.from({ length: Number(edits) }, (_, edit) => {
  const start = performance.now();
  const content = parse(readFileSync(file, "utf8"));
  content[map][key].command = `command-${edit}`;
  writeFileSync(`${file}.new`, stringify(content), { flush: true });
  renameSync(`${file}.new`, file);
  return performance.now() - start;
});
console.log(JSON.stringify(times));
