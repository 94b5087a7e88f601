import { expect, test } from "vitest";
import { chinese } from "../../src/editor/i18n/chinese.ts";

const modules = import.meta.glob("../../src/**/*text.ts", { eager: true });
const dictionaries = Object.values(modules)
  .flatMap(Object.values)
  .filter((value) => value?.id && value.text);

// The type checker holds each translation to its dictionary's keys; it cannot see one that is missing altogether.
test("every dictionary has an id of its own and a Chinese translation", () => {
  expect(dictionaries.length).toBeGreaterThan(10);
  expect(dictionaries.map(({ id }) => id).sort()).toEqual([...chinese.keys()].sort());
});
