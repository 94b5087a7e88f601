import type { ReactElement } from "react";

const SEEDED_SECRET = /\b[a-z]+_demo\w+/;

/** A line of stored text, with a seeded secret highlighted. */
export function Line({ text, className = "" }: { text: string; className?: string }): ReactElement {
  const { 0: secret = "", index = text.length } = SEEDED_SECRET.exec(text) ?? {};
  return (
    <div className={`drawer-line mono ${className}`}>
      {text.slice(0, index)}
      {secret && <mark>{secret}</mark>}
      {text.slice(index + secret.length)}
    </div>
  );
}
