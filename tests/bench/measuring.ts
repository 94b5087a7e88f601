import { resolve } from "node:path";

/** The built command, which serves the built page. */
export const main = resolve(process.env.MCP_SETTINGS_DIST ?? "dist", "cli/main.js");

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
export const ms = (value) => `${number(value)} ms`;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function repeated(times, action) {
  const results = [];
  for (let run = 0; run < times; run++) results.push(await action(run));
  return results;
}

/**
 * Runs the contenders in turn, so that a slow spell of the machine falls on all of them.
 * Each resolves with an object of figures; the result has their medians, in the contenders' order.
 */
export async function alternating(runs, ...contenders) {
  const rounds = await repeated(runs, () => repeated(contenders.length, (index) => contenders[index]()));
  return rounds[0].map((figures, index) =>
    Object.fromEntries(Object.keys(figures).map((name) => [name, median(rounds.map((round) => round[index][name]))])),
  );
}

export function atMost(measure, value, limit, unit) {
  const target = `at most ${number(limit)} ${unit}`;
  return { measure, target, result: `${number(value)} ${unit}`, met: value <= limit };
}

export const withinTwoFrames = (measure, time) => atMost(measure, time, 2000 / 60, "ms");

export function ratioAtMost(measure, value, base, limit, unit = "ms") {
  const result = `${(value / base).toFixed(1)}x (${number(value)} against ${number(base)} ${unit})`;
  return { measure, target: limit && `at most ${limit}x`, result, met: value / base <= limit };
}
