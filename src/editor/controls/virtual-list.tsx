import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactElement, type ReactNode, useCallback, useRef } from "react";

interface VirtualListProps<T> {
  label: string;
  items: readonly T[];
  /** Must keep its identity between renders. */
  keyOf(item: T): string;
  /** A usual row's height in px. Rows are measured once they show. */
  rowHeight: number;
  className?: string;
  children(item: T): ReactNode;
}

/** A scrolling list that renders only the rows in and near view. Its parent must bound its height. */
export function VirtualList<T>({
  label,
  items,
  keyOf,
  rowHeight,
  className = "",
  children,
}: VirtualListProps<T>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => keyOf(items[index] as T), [items, keyOf]),
    estimateSize: () => rowHeight,
    initialRect: { width: 0, height: 600 },
    // Enough for Tab to reach the next row before it scrolls in.
    overscan: 3,
  });
  const rows = virtualizer.getVirtualItems();
  return (
    <div ref={scroller} className={`scroller ${className}`}>
      <ul aria-label={label} style={{ height: virtualizer.getTotalSize(), paddingTop: rows[0]?.start }}>
        {rows.map(({ index, key }) => (
          <li
            key={key}
            ref={virtualizer.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
          >
            {children(items[index] as T)}
          </li>
        ))}
      </ul>
    </div>
  );
}
