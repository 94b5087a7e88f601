import type { Locale } from "../../../src/editor/i18n/locale.tsx";
import type { MockMachine } from "../../workspace.ts";

/** A seeded machine for the config files backend. The drawer highlights made-up secrets that contain `_demo`. */
export interface DemoMachine extends MockMachine {
  /** In the demo's URL. */
  id: string;
  /** `hint` says what to try. */
  text: Record<Locale, { name: string; hint: string }>;
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
