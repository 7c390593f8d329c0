// A replay in a link.

const LINK_PREFIX = "#replay=";

/**
 * @param {Bytes} replay
 * @returns {Promise<string>}
 */
async function linkTo(replay) {
  const stream = new Blob([replay]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const plain = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + LINK_PREFIX + plain;
}

/** @returns {Promise<Bytes>} The replay in this page's address. */
async function linkedReplay() {
  const plain = location.hash.slice(LINK_PREFIX.length);
  return inflate(fromBase64(plain.replaceAll("-", "+").replaceAll("_", "/")), "deflate");
}

/**
 * @param {Bytes} replay
 * @returns {Promise<string>} What to tell the user.
 */
async function copyLink(replay) {
  const link = await linkTo(replay);
  try {
    await navigator.clipboard.writeText(link);
    return "The link is copied.";
  } catch {
    history.replaceState(null, "", link);
    return "The link is in the address bar. Copy it from there.";
  }
}
