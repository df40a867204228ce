// Walks over graphs that may be far deeper than the call stack, such as a chain of ten thousand gates.

type ChildrenOf<Node> = (node: Node) => readonly Node[];

/**
 * Every node that `roots` lead to, each once and after its children. `onLoop` is given the nodes of each loop that is
 * met, from the one at which the walk entered it.
 */
export function postOrder<Node>(
  roots: Iterable<Node>,
  childrenOf: ChildrenOf<Node>,
  onLoop?: (loop: Node[]) => void,
): Node[] {
  const order: Node[] = [];
  const isFinished = new Map<Node, boolean>();
  const path: { node: Node; children: readonly Node[]; next: number }[] = [];
  const enter = (node: Node): void => {
    const finished = isFinished.get(node);
    if (finished === undefined) {
      isFinished.set(node, false);
      path.push({ node, children: childrenOf(node), next: 0 });
    } else if (!finished && onLoop) {
      onLoop(path.slice(path.findLastIndex((entry) => entry.node === node)).map((entry) => entry.node));
    }
  };
  for (const root of roots) {
    for (enter(root); path.length > 0; ) {
      const top = path[path.length - 1];
      if (top.next < top.children.length) enter(top.children[top.next++]);
      else {
        path.pop();
        isFinished.set(top.node, true);
        order.push(top.node);
      }
    }
  }
  return order;
}

/** `compute`, run once for each node of a graph with no loops. It may ask for its children's results, which are ready. */
export function bottomUp<Node, Result extends NonNullable<unknown>>(
  childrenOf: ChildrenOf<Node>,
  compute: (node: Node) => Result,
): (node: Node) => Result {
  const results = new Map<Node, Result>();
  return (root) => {
    const known = results.get(root);
    if (known !== undefined) return known;
    for (const pending = [root]; pending.length > 0; ) {
      const count = pending.length;
      const node = pending[count - 1];
      if (!results.has(node)) {
        const children = childrenOf(node);
        for (let n = children.length - 1; n >= 0; n--) if (!results.has(children[n])) pending.push(children[n]);
        if (pending.length > count) continue;
        results.set(node, compute(node));
      }
      pending.pop();
    }
    return results.get(root) as Result;
  };
}
