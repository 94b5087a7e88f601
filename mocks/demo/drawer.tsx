import { type ReactElement, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { createPortal } from "react-dom";
import type { Journal } from "./journal.ts";
import { Requests } from "./requests.tsx";
import { Stored } from "./stored.tsx";
import { useDemoText } from "./text.ts";

/** Each request, above what the mock really stores. */
export function Drawer({ journal }: { journal: Journal }): ReactElement {
  const text = useDemoText();
  const { items, stored } = useSyncExternalStore(journal.subscribe, journal.read);
  const slot = useRef<HTMLDivElement>(null);
  const [box] = useState(() => Object.assign(document.createElement("div"), { className: "drawer" }));
  useLayoutEffect(() => (slot.current ? keepReachable(box, slot.current) : undefined), [box]);

  return (
    <div ref={slot} className="drawer-slot">
      {createPortal(
        <>
          <section aria-label={text.requests}>
            <Heading title={text.requests} hint={text.drawerHint} />
            <Requests items={items} />
          </section>
          <section aria-label={text.stored}>
            <Heading title={text.stored} hint={text.storedHint} />
            <Stored texts={stored} />
          </section>
        </>,
        box,
      )}
    </div>
  );
}

function Heading({ title, hint }: { title: string; hint: string }): ReactElement {
  return (
    <div className="drawer-heading">
      <h2>{title}</h2>
      <p className="muted small">{hint}</p>
    </div>
  );
}

/**
 * A modal dialog makes all outside it inert. So while one is open the box moves into it, as a popover that
 * stays where the slot is. Returns how to stop.
 */
function keepReachable(box: HTMLElement, slot: HTMLElement): () => void {
  function place(): void {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (box.parentElement === (dialog ?? slot)) return;
    box.popover = dialog ? "manual" : null;
    (dialog ?? slot).append(box);
    if (dialog) box.showPopover();
  }
  const observer = new MutationObserver(place);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  place();
  return () => {
    observer.disconnect();
    box.remove();
  };
}
