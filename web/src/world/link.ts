// A world's hold on its part of wasm, through which each of its calls goes.

import { RawWorld } from "../../generated/world/raw.js";
import type { Arguments } from "../arguments.js";
import { answering } from "../callback.js";
import { results, type Results } from "../results.js";

/** The calls that take their arguments from a list. */
export type Call = {
  [Name in keyof RawWorld]: RawWorld[Name] extends () => number ? Name : never;
}[keyof RawWorld];

/** What a user's callback may do to the world that called it. */
type Access = "write" | "read" | "none";

export class Link {
  #raw: RawWorld | undefined = RawWorld.create();
  #access: Access = "write";

  forReading(list?: Arguments): RawWorld {
    if (!this.#raw) throw new Error("this world has been freed");
    if (this.#access === "none") throw new Error("a world can't be used while it moves or shoots something; go by the tag");
    list?.send();
    return this.#raw;
  }

  forWriting(list?: Arguments): RawWorld {
    if (this.#access === "read") throw new Error("a world can't be changed while it answers a query");
    return this.forReading(list);
  }

  read(call: Call, list?: Arguments): Results {
    return results(this.forReading(list)[call]());
  }

  write(call: Call, list?: Arguments): Results {
    return results(this.forWriting(list)[call]());
  }

  /** Makes a call that puts questions to a function of the user's. */
  asking(call: Call, list: Arguments, writes: boolean, ask: (question: Results) => number, fallback: number): Results {
    const raw = writes ? this.forWriting(list) : this.forReading(list);
    const before = this.#access;
    this.#access = writes ? "none" : "read";
    try {
      return results(answering((count) => ask(results(count)), fallback, () => raw[call]()));
    } finally {
      this.#access = before;
    }
  }

  free(): void {
    if (this.#raw) this.forWriting().free();
    this.#raw = undefined;
  }
}
