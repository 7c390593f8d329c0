// A replay in a link.

const LINK_PREFIX = "#replay=";
/** Chat programs cut or refuse a message from about this length. */
const LONG_LINK = 2000;
/** Firefox opens no address that is much longer. */
const LONGEST_LINK = 1_000_000;

/**
 * @param {Bytes} replay
 * @returns {Promise<string>}
 */
async function linkTo(replay) {
  const stream = new Blob([replay]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const plain = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = location.href.split("#")[0] + LINK_PREFIX + plain;
  if (link.length > LONGEST_LINK) throw new RangeError("This game is too large for a link, whose limit is a million characters. Send it as a page or a replay.");
  return link;
}

/** @returns {Promise<Bytes>} The replay in this page's address. */
async function linkedReplay() {
  const plain = location.hash.slice(LINK_PREFIX.length);
  return inflate(fromBase64(plain.replaceAll("-", "+").replaceAll("_", "/")), "deflate");
}

/**
 * @param {Bytes} replay
 * @param {Send} send
 * @returns {Promise<string>} What to tell the user.
 */
async function copyLink(replay, send) {
  const link = linkTo(replay);
  const outcome = await copyOrShow(link, send);
  const { length } = await link;
  const warning = length > LONG_LINK ? `It has ${length.toLocaleString("en")} characters, so a chat may cut it. If it does, send a page.` : "";
  if (outcome === "Copied") return `The link is copied. ${warning}`.trim();
  element("p", "copy-advice").append(` ${warning}`);
  return "";
}
