/**
 * Runs in the page before React, which reports each commit to this hook of its developer tools.
 * `renderedCards` gathers the key of every card in which a component ran.
 */
export function watchRenders() {
  const PERFORMED_WORK = 1;
  window.renderedCards = new Set();

  function visit(fiber, outerCard) {
    const { server, actions } = fiber.memoizedProps ?? {};
    const card = server && actions ? server.key : outerCard;
    if (card && fiber.flags & PERFORMED_WORK) renderedCards.add(card);
    // React shares the children of a part that it skipped, along with their old flags.
    if (fiber.child === fiber.alternate?.child) return;
    for (let child = fiber.child; child; child = child.sibling) visit(child, card);
  }

  window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot: (_, root) => visit(root.current),
  };
}
