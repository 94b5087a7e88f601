import { describe, test } from "vitest";
import { checkEdits, checkRoundTrips } from "../formats/document-checks.ts";
import { SAMPLES, seeded } from "../formats/document-samples.ts";

describe.each(["json", "toml"] as const)("the %s splicer", (syntax) => {
  test("FILE-1: edits 20,000 files without damage", () => {
    const choose = seeded(1);
    for (let run = 0; run < 20_000; run++) checkEdits(choose, syntax, SAMPLES[syntax](choose));
  });

  test("FILE-1: gives back the same bytes of 10,000 files", () => {
    const choose = seeded(2);
    for (let run = 0; run < 10_000; run++) checkRoundTrips(choose, syntax, SAMPLES[syntax](choose));
  });
});
