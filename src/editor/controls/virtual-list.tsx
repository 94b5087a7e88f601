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

// What scrolls in before the next render.
const MARGIN_PX = 240;
// Keeps the DOM small on any screen.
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
  const [viewport, setViewport] = useState(window.innerHeight);
  const [, rerender] = useReducer((renders: number) => renders + 1, 0);

  const heightOf = (item: T): number => heights.get(keyOf(item)) ?? rowHeight;
  const total = heights.size > 0 ? items.reduce((sum, item) => sum + heightOf(item), 0) : items.length * rowHeight;
  // After a search shortens the list, the browser scrolls back only once it has been drawn.
  const top = Math.min(scrollTop, Math.max(0, total - viewport));
  // A search replaces every row, so until the list is scrolled it has only the one that Tab needs to go on.
  const bottom = top + viewport + (top > 0 ? MARGIN_PX : 0);

  const rows: { item: T; index: number; start: number }[] = [];
  let start = 0;
  for (const [index, item] of items.entries()) {
    const end = start + heightOf(item);
    if (end > top - MARGIN_PX) rows.push({ item, index, start });
    if (start > bottom || rows.length === MOST_ROWS) break;
    start = end;
  }

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    const elements = [...box.querySelectorAll<HTMLElement>(":scope > ul > li")];
    const observer = new ResizeObserver(() => {
      if (box.clientHeight !== viewport) setViewport(box.clientHeight);
      for (const [at, { item }] of rows.entries()) {
        const height = elements[at]?.offsetHeight;
        if (!height || height === heightOf(item)) continue;
        heights.set(keyOf(item), height);
        rerender();
      }
    });
    for (const element of [box, ...elements]) observer.observe(element);
    return () => observer.disconnect();
  });

  function follow(box: HTMLElement): void {
    // A row that scrolls away is removed. With the focus in it, the keys would stop scrolling.
    const focused = box.querySelector("li:focus-within")?.getBoundingClientRect();
    const view = box.getBoundingClientRect();
    if (focused && (focused.bottom < view.top || focused.top > view.bottom)) box.focus({ preventScroll: true });
    setScrollTop(box.scrollTop);
  }

  return (
    <div
      ref={scroller}
      className={`scroller ${className}`}
      tabIndex={-1}
      onScroll={({ currentTarget }) => follow(currentTarget)}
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
