/** The `code` of a system error, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** A rejection handler that turns these system errors into `undefined`. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(errnoOf(error) ?? "")) throw error;
  };
}

export const ignoreMissing = ignoring("ENOENT", "ENOTDIR");
