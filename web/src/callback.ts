// Lets wasm ask a function of the user's, without anything being thrown through wasm's frames.
// The wasm's own script imports this, so this can import nothing that starts the wasm.

interface Asking {
  /** Takes the count of numbers in the question. */
  ask: (count: number) => number;
  /** The answer to give once `ask` has thrown. */
  fallback: number;
  failure?: { error: unknown };
}

let current: Asking;

/** Makes a call in which wasm may ask questions. What `ask` throws is thrown afterwards. */
export function answering(ask: Asking["ask"], fallback: number, call: () => number): number {
  const outer = current;
  const asking: Asking = (current = { ask, fallback });
  const status = call();
  current = outer;
  if (asking.failure) throw asking.failure.error;
  return status;
}

/** Wasm calls this. */
export function answer(count: number): number {
  const asking = current;
  try {
    if (!asking.failure) return asking.ask(count);
  } catch (error) {
    asking.failure = { error };
  }
  return asking.fallback;
}
