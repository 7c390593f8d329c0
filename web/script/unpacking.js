// Unpacks what travels as text: the module, the built-in files, the licences, and a replay in a link.

/** The limit for a replay. */
const MOST_BYTES = 256 << 20;

/**
 * @param {Bytes} packed
 * @param {CompressionFormat} format
 * @returns {Promise<Bytes>}
 */
async function inflate(packed, format) {
  let size = 0;
  /** @type {TransformStream<Bytes, Bytes>} */
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large");
      stream.enqueue(chunk);
    },
  });
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream(format));
  return new Uint8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer());
}

/**
 * Undoes `base91` in `src/platform/desktop/page.rs`. Line ends that mail has put in are passed over.
 * @param {string} text
 * @returns {Bytes}
 */
function fromBase91(text) {
  const bytes = new Uint8Array(text.length);
  let [size, bits, held, low] = [0, 0, 0, -1];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32) continue;
    const digit = code === 126 ? 25 : code - 35;
    if (low < 0) {
      low = digit;
      continue;
    }
    bits |= (low + 91 * digit) << held;
    for (held += 13, low = -1; held >= 8; held -= 8, bits >>= 8) bytes[size++] = bits;
  }
  if (low >= 0) bytes[size++] = bits | (low << held);
  return bytes.subarray(0, size);
}
