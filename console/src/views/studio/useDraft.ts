import { useState } from "react";
import type { Graph } from "./graph";

const MOST = 100;
// Keystrokes and the moves of one drag are undone together.
const TOGETHER_MS = 600;

export function useDraft(first: Graph) {
  const [{ graph, past }, set] = useState({ graph: first, past: [] as Graph[], at: 0 });
  function change(how: (graph: Graph) => Graph) {
    const at = Date.now();
    set((was) => ({
      graph: how(was.graph),
      past: at - was.at < TOGETHER_MS ? was.past : [...was.past.slice(-MOST), was.graph],
      at,
    }));
  }
  const undo = () => set((was) => ({ graph: was.past.at(-1) ?? was.graph, past: was.past.slice(0, -1), at: 0 }));
  return { graph, change, undo: past.length ? undo : undefined };
}
