import { useSyncExternalStore } from "react";

/** State that outlives any one view. */
export function store<T>(value: T) {
  const listeners = new Set<() => void>();
  const get = () => value;
  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  function change(how: (was: T) => T) {
    value = how(value);
    for (const listener of listeners) listener();
  }
  return { get, change, useValue: () => useSyncExternalStore(subscribe, get) };
}
