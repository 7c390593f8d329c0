// Carries text between the module and the browser's clipboard.

/** A browser takes seconds to lay out more text than this. */
const MOST_SHOWN_CHARACTERS = 1 << 20;

/**
 * @param {string | Promise<string>} text
 * @returns {Promise<void>}
 */
async function writeClipboard(text) {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  // WebKit refuses a write that follows an `await`, but it accepts a promise of the text.
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  // The caller reports a failure of `text`, and the clipboard may never ask for it.
  blob.catch(() => {});
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/**
 * Copies text or, where the browser refuses, shows it for the user to copy. A frame from another
 * origin may be denied `navigator.clipboard`, and a site without https has none.
 * @param {string | Promise<string>} text
 * @param {Send} send
 * @returns {Promise<"Copied" | "Shown" | "TooLong">}
 */
async function copyOrShow(text, send) {
  const isWritten = await writeClipboard(text).then(() => true, () => false);
  const whole = await text;
  if (isWritten) return "Copied";
  if (whole.length > MOST_SHOWN_CHARACTERS) return "TooLong";
  const dialog = element("dialog", "copying");
  const field = element("textarea", "copy-text");
  element("p", "copy-advice").textContent = "This browser will not copy it for you. Please copy the selected text.";
  field.value = whole;
  showDialog(dialog, element("button", "close-copying"));
  field.focus();
  field.setSelectionRange(0, whole.length);
  field.scrollTop = 0;
  // The older way to copy often works where the newer one is refused.
  if (document.execCommand("copy")) {
    dialog.close();
    return "Copied";
  }
  send({ type: "Blur" });
  return "Shown";
}

/**
 * @param {Send} send
 * @param {(text: string) => void} notice
 */
function openClipboard(send, notice) {
  /** @param {string} text */
  const paste = (text) => send({ type: "Paste" }, new TextEncoder().encode(text));
  addEventListener("paste", ({ target, clipboardData }) => {
    const isField = target instanceof Element && target.closest("input, textarea, #source");
    if (!isField) paste(clipboardData?.getData("text/plain") ?? "");
  });
  return {
    /** @param {Bytes} bytes */
    async copy(bytes) {
      const outcome = await copyOrShow(new TextDecoder().decode(bytes), send);
      if (outcome !== "Copied") send({ type: "ClipboardRefused", is_paste: false });
      if (outcome === "TooLong") notice("This browser refused to copy it, and it is too long to show. Send it as a file.");
    },
    async askForPaste() {
      try {
        paste(await navigator.clipboard.readText());
      } catch {
        send({ type: "ClipboardRefused", is_paste: true });
      }
    },
  };
}
