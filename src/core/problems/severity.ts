export type Graded = readonly { severity: "error" | "warning" }[];

export function hasError(problems: Graded = []): boolean {
  return problems.some(({ severity }) => severity === "error");
}

export function worstOf(problems: Graded): "error" | "warning" {
  return hasError(problems) ? "error" : "warning";
}
