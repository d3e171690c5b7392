// Decodes LZMA. It packs wasm far smaller than gzip does, and unlike the platforms' decoders this
// one is synchronous. It trusts its input, which is the package's own wasm.
//
// Each bit comes from a range coder, by odds that adapt. `odds` holds those of every context.

/** The build packs with `lc=4,lp=0,pb=0`: a literal's context is four bits of the byte before. */
const CONTEXT_BITS = 4;
const HEADER_BYTES = 13;
/** A state below this follows a literal. */
const AFTER_MATCH = 7;
const STATES = 12;

const IS_MATCH = 0;
const IS_REPEAT = IS_MATCH + STATES;
const IS_OLDER = IS_REPEAT + STATES;
const IS_LONG = IS_OLDER + 3 * STATES;
const LENGTHS = 2 + 8 + 8 + 256;
const MATCH_LENGTH = IS_LONG + STATES;
const REPEAT_LENGTH = MATCH_LENGTH + LENGTHS;
const SLOT = REPEAT_LENGTH + LENGTHS;
const NEAR_BITS = SLOT + 4 * 64;
const LOW_BITS = NEAR_BITS + 128;
const LITERAL = LOW_BITS + 16;

/** The `size` bytes that are packed in some base64. */
export function unpack(base64: string, size: number): Uint8Array<ArrayBuffer> {
  const input = atob(base64);
  const out = new Uint8Array(size);
  const odds = new Uint16Array(LITERAL + (0x300 << CONTEXT_BITS)).fill(1024);
  // These two are unsigned, but kept in an array of signed numbers, which an engine need not box.
  const coder = Int32Array.of(-1, 0);
  let read = HEADER_BYTES;
  while (read < HEADER_BYTES + 5) coder[1] = (coder[1] << 8) | input.charCodeAt(read++);

  /** Narrows the range to the part below `bound` or to the rest, and says which the code is in. */
  function split(bound: number, rest: number): number {
    const isAbove = coder[1] >>> 0 >= bound >>> 0;
    if (isAbove) coder[1] -= bound;
    coder[0] = isAbove ? rest : bound;
    if (coder[0] >>> 24 === 0) {
      coder[0] <<= 8;
      coder[1] = (coder[1] << 8) | input.charCodeAt(read++);
    }
    return isAbove ? 1 : 0;
  }

  function bit(context: number): number {
    const chance = odds[context];
    const bound = Math.imul(coder[0] >>> 11, chance);
    const value = split(bound, (coder[0] - bound) | 0);
    odds[context] = value ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return value;
  }

  function highFirst(tree: number, count: number): number {
    let node = 1;
    for (let i = 0; i < count; i++) node = 2 * node + bit(tree + node);
    return node - (1 << count);
  }

  function lowFirst(tree: number, count: number): number {
    const reversed = highFirst(tree, count);
    let value = 0;
    for (let i = 0; i < count; i++) value = 2 * value + ((reversed >> i) & 1);
    return value;
  }

  function length(table: number): number {
    if (!bit(table)) return 2 + highFirst(table + 2, 3);
    return bit(table + 1) ? 18 + highFirst(table + 18, 8) : 10 + highFirst(table + 10, 3);
  }

  function distance(count: number): number {
    const slot = highFirst(SLOT + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const extra = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) << extra;
    if (slot < 14) return 1 + base + lowFirst(NEAR_BITS + base - slot, extra);
    let high = 0;
    for (let i = 4; i < extra; i++) high = 2 * high + split(coder[0] >>> 1, coder[0] >>> 1);
    return 1 + base + 16 * high + lowFirst(LOW_BITS, 4);
  }

  /** After a match, the byte that would have continued it is a context until the two differ. */
  function literal(previous: number, expected: number | undefined): number {
    const tree = LITERAL + 0x300 * (previous >> (8 - CONTEXT_BITS));
    if (expected === undefined) return highFirst(tree, 8);
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const agrees = node === (0x100 + expected) >> (shift + 1);
      node = 2 * node + bit(tree + node + (agrees ? 0x100 << ((expected >> shift) & 1) : 0));
    }
    return node - 0x100;
  }

  const recent = [1, 1, 1, 1];
  for (let written = 0, state = 0; written < size; ) {
    const followsLiteral = state < AFTER_MATCH;
    if (!bit(IS_MATCH + state)) {
      out[written] = literal(written > 0 ? out[written - 1] : 0, followsLiteral ? undefined : out[written - recent[0]]);
      written++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count = 1;
    let age = 0;
    let back: number;
    if (bit(IS_REPEAT + state)) {
      while (age < 3 && bit(IS_OLDER + STATES * age + state)) age++;
      if (age > 0 || bit(IS_LONG + state)) count = length(REPEAT_LENGTH);
      back = recent[age];
      state = followsLiteral ? (count > 1 ? 8 : 9) : 11;
    } else {
      count = length(MATCH_LENGTH);
      back = distance(count);
      age = 3;
      state = followsLiteral ? 7 : 10;
    }
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = back;
    for (; count > 0; count--, written++) out[written] = out[written - back];
  }
  return out;
}
