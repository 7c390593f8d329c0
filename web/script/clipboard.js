// Carries text between the module and the browser's clipboard.

/** @param {Send} send */
function openClipboard(send) {
  /** @param {string} text */
  const paste = (text) => send({ type: "Paste" }, new TextEncoder().encode(text));
  addEventListener("paste", ({ target, clipboardData }) => {
    const isField = target instanceof Element && target.closest("input, #source");
    if (!isField) paste(clipboardData?.getData("text/plain") ?? "");
  });
  // A page from a site without https has no `navigator.clipboard` at all.
  return {
    /** @param {Bytes} bytes */
    async copy(bytes) {
      try {
        await navigator.clipboard.writeText(new TextDecoder().decode(bytes));
      } catch {
        send({ type: "ClipboardRefused", is_paste: false });
      }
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
