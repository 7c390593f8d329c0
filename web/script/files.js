// Files that the user gives to the page, and those that it gives back.

/**
 * @param {Send} send
 * @param {(text: string) => void} notice
 */
function listenForFiles(send, notice) {
  /** @param {FileList | null | undefined} list */
  const open = async (list) => {
    // A level may need the mods that come with it.
    const isMod = (/** @type {File} */ file) => Number(/\.lua$/i.test(file.name));
    const files = Array.from(list ?? []).sort((a, b) => isMod(b) - isMod(a));
    for (const file of files) {
      const contents = file.size <= MOST_BYTES && (await file.arrayBuffer().catch(() => null));
      if (!contents) return notice(`${file.name} cannot be read, or is past the limit of 256 MiB.`);
      send({ type: "Open", name: file.name, is_last: file === files.at(-1) }, new Uint8Array(contents));
    }
  };
  const picker = element("input", "picker");
  element("button", "open").onclick = () => picker.click();
  picker.onchange = () => open(picker.files).then(() => (picker.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files);
  });
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
