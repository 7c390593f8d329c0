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

/** @type {(text: string) => Bytes} It ignores white space, such as the line breaks that mail adds. */
function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

const DAMAGED_PAGE = "This page is damaged. If it was sent to you, ask for the whole file again.";

/**
 * Returns the data in one of the elements that `src/page/template.rs` fills.
 * @param {string} id
 * @returns {Promise<Bytes>}
 */
async function unpack(id) {
  try {
    return await inflate(fromBase64(element("script", id).text), "gzip");
  } catch (cause) {
    throw new Error(DAMAGED_PAGE, { cause });
  }
}

/** @param {string} id */
const unpackText = async (id) => new TextDecoder().decode(await unpack(id));
