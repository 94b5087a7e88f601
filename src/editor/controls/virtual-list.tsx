import { type ReactElement, type ReactNode, useLayoutEffect, useReducer, useRef, useState } from "react";

interface VirtualListProps<T> {
  label: string;
  items: readonly T[];
  keyOf(item: T): string;
  /** A usual row's height in px. Rows are measured once they show. */
  rowHeight: number;
  className?: string;
  children(item: T): ReactNode;
}

// Enough for Tab to reach the next row before it scrolls in.
const MARGIN_PX = 240;
// Keeps the DOM small on any screen, and where a host leaves the height unbounded.
const MOST_ROWS = 40;

/**
 * A scrolling list that renders only the rows in and near view. Its parent must bound its height.
 * It is our own because a library for this would take a tenth of the first load.
 */
export function VirtualList<T>({
  label,
  items,
  keyOf,
  rowHeight,
  className = "",
  children,
}: VirtualListProps<T>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [heights] = useState(() => new Map<string, number>());
  const [scrollTop, setScrollTop] = useState(0);
  const [, rerender] = useReducer((renders: number) => renders + 1, 0);

  const heightOf = (item: T): number => heights.get(keyOf(item)) ?? rowHeight;
  const total = items.reduce((sum, item) => sum + heightOf(item), 0);
  const viewport = window.innerHeight;
  // After a search shortens the list, the browser scrolls back only once it has been drawn.
  const top = Math.min(scrollTop, Math.max(0, total - (scroller.current?.clientHeight ?? 0)));

  const rows: { item: T; index: number; start: number }[] = [];
  let start = 0;
  for (const [index, item] of items.entries()) {
    if (start > top + viewport + MARGIN_PX || rows.length === MOST_ROWS) break;
    const end = start + heightOf(item);
    if (end > top - MARGIN_PX) rows.push({ item, index, start });
    start = end;
  }

  useLayoutEffect(() => {
    const elements = [...(scroller.current?.querySelectorAll<HTMLElement>(":scope > ul > li") ?? [])];
    const observer = new ResizeObserver(() => {
      for (const [at, { item }] of rows.entries()) {
        const height = elements[at]?.offsetHeight;
        if (!height || height === heightOf(item)) continue;
        heights.set(keyOf(item), height);
        rerender();
      }
    });
    for (const element of elements) observer.observe(element);
    return () => observer.disconnect();
  });

  return (
    <div
      ref={scroller}
      className={`scroller ${className}`}
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
    >
      <ul aria-label={label} style={{ height: total, paddingTop: rows[0]?.start }}>
        {rows.map(({ item, index }) => (
          <li key={keyOf(item)} aria-posinset={index + 1} aria-setsize={items.length}>
            {children(item)}
          </li>
        ))}
      </ul>
    </div>
  );
}
