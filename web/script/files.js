// Files that the user gives to the page, and those that it gives back.

const MOST_BACKUP_BYTES = 1536 << 20;

/**
 * @param {Send} send
 * @param {(text: string) => void} notice
 */
function listenForFiles(send, notice) {
  /** @param {FileList | null | undefined} list */
  const open = async (list) => {
    // The module gets all of them or none, since a level may need the mods that come with it.
    const read = [];
    for (const file of Array.from(list ?? [])) {
      const limit = /\.zip$/i.test(file.name) ? MOST_BACKUP_BYTES : MOST_BYTES;
      const contents = file.size <= limit && (await file.arrayBuffer().catch(() => null));
      if (!contents) return notice(`${file.name} cannot be read, or is past the limit of ${limit >> 20} MiB.`);
      read.push({ name: file.name, bytes: new Uint8Array(contents) });
    }
    for (const file of read) send({ type: "Open", name: file.name, is_last: file === read.at(-1) }, file.bytes);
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

/** @type {Map<string, Blob[]>} The downloads that the module is still writing, by name. */
const partialDownloads = new Map();

/**
 * @param {string} name
 * @param {DownloadPart} part
 * @param {Bytes} bytes
 */
function downloadPart(name, part, bytes) {
  const parts = [...(partialDownloads.get(name) ?? []), new Blob([bytes])];
  partialDownloads.delete(name);
  if (part === "More") partialDownloads.set(name, parts);
  if (part === "Last") download(name, new Blob(parts));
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
