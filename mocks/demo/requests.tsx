import { type ReactElement, useState } from "react";
import type { JournalItem } from "./journal.ts";
import { Line } from "./line.tsx";
import { json } from "./machines/machine.ts";
import { useDemoText } from "./text.ts";

const MOST_LINES = 120;

/** Newest first. The latest one that is more than a read stands open. */
export function Requests({ items }: { items: readonly JournalItem[] }): ReactElement {
  const latest = items.find(({ request }) => request?.method !== "GET");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be focusable
    <ol className="requests scroller" tabIndex={0}>
      {items.map((item) => (
        <li key={item.id}>
          {item.request?.method === "GET" ? (
            <div className="request">
              <Summary item={item} />
            </div>
          ) : (
            <Details item={item} isLatest={item === latest} />
          )}
        </li>
      ))}
    </ol>
  );
}

function Summary({ item: { request } }: { item: JournalItem }): ReactElement {
  const text = useDemoText();
  if (!request) return <span className="badge warning">{text.outsideEdit}</span>;
  const { method, path, status } = request;
  return (
    <>
      <span className={method === "GET" ? "badge" : "badge info"}>{method}</span>
      <code className="grow truncate" title={path}>
        {path}
      </code>
      <code className={status < 400 ? "muted" : "tone error"}>{status}</code>
    </>
  );
}

function Details({ item, isLatest }: { item: JournalItem; isLatest: boolean }): ReactElement {
  const text = useDemoText();
  const { request, changes } = item;
  const [wasOpened, setOpened] = useState(false);
  return (
    <details open={isLatest} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
      <summary className="request">
        <Summary item={item} />
      </summary>
      {(isLatest || wasOpened) && (
        <div className="stack">
          {request?.body && <Excerpt title={text.sent} text={json(JSON.parse(request.body))} />}
          {changes.map(({ name, diff }) => (
            <Excerpt key={name} title={text.storedIn(name)} text={diff} />
          ))}
          {changes.length === 0 && <p className="muted small">{text.unchanged}</p>}
        </div>
      )}
    </details>
  );
}

function Excerpt({ title, text }: { title: string; text: string }): ReactElement {
  const lines = text.trimEnd().split("\n");
  return (
    <figure>
      <figcaption className="muted small">{title}</figcaption>
      {[...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ["…"] : [])].map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
        <Line key={index} text={line} className={{ "+": "success", "-": "error" }[line.charAt(0)]} />
      ))}
    </figure>
  );
}
