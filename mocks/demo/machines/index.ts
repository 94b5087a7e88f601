import { clonedRepository } from "./cloned-repository.ts";
import { laptop } from "./laptop.ts";
import type { DemoMachine } from "./machine.ts";

export const MACHINES: readonly [DemoMachine, ...DemoMachine[]] = [laptop, clonedRepository];
