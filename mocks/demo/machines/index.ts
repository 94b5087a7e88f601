import { clonedRepository } from "./cloned-repository.ts";
import { laptop } from "./laptop.ts";
import { layers } from "./layers.ts";
import type { DemoMachine } from "./machine.ts";
import { problems } from "./problems.ts";
import { skills } from "./skills.ts";

export const MACHINES: readonly [DemoMachine, ...DemoMachine[]] = [laptop, layers, problems, skills, clonedRepository];
