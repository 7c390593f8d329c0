// Files that the user gives to the page, and those that it gives back.

const MOST_BACKUP_BYTES = 1536 << 20;

/** A drop with more files than this is refused, so that the wrong folder is not read for minutes. */
const MOST_DROPPED_FILES = 2000;
/** Of the files inside a dropped folder, only these are opened. */
const OWN_ENDINGS = /\.(lua|png|wav|ron|replay|pack)$/i;

/** @typedef {{ name: string, file: File }} NamedFile The name includes its path in a dropped folder. */

/**
 * @param {Send} send
 * @param {() => string | null} paneFile Returns the file that the pane shows, if it is open.
 * @param {(text: string) => void} notice
 */
function listenForFiles(send, paneFile, notice) {
  const picker = element("input", "picker");
  element("button", "open").onclick = () => picker.click();
  picker.onchange = async () => {
    await sendFiles(pickedFiles(picker), null, send, notice);
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  /** @param {DragEvent} event */
  const drop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    // The editor would paste a dropped file's text.
    event.stopPropagation();
    const isOnPane = event.target instanceof Element && event.target.closest("#pane");
    const target = isOnPane ? paneFile() : null;
    droppedFiles(event.dataTransfer).then(
      (files) => sendFiles(files, target, send, notice),
      (error) => notice(error instanceof RangeError ? error.message : "That folder cannot be read."),
    );
  };
  addEventListener("drop", drop, true);
}

/** @type {(picker: HTMLInputElement) => NamedFile[]} */
const pickedFiles = (picker) => Array.from(picker.files ?? [], (file) => ({ name: file.name, file }));

/**
 * Lists what was dropped, and what is inside any folders among it.
 * @param {DataTransfer} transfer
 * @returns {Promise<NamedFile[]>}
 */
async function droppedFiles(transfer) {
  // The items are gone once the event's handler has returned.
  const items = Array.from(transfer.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {NamedFile[]} */
  const files = [];
  let seen = 0;
  /** @type {(folder: FileSystemEntry) => Promise<void>} */
  const addFolder = async (folder) => {
    const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} Each call returns some more, and at last none. */
    const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let entries = await more(); entries.length > 0; entries = await more()) {
      seen += entries.length;
      if (seen > MOST_DROPPED_FILES) throw new RangeError("That folder is past the limit of 2,000 files.");
      for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
        if (entry.isDirectory) await addFolder(entry);
        if (!entry.isFile || !OWN_ENDINGS.test(entry.name)) continue;
        const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
        files.push({ name: entry.fullPath.slice(1), file });
      }
    }
  };
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await addFolder(entry);
    else if (file) files.push({ name: file.name, file });
  }
  if (files.length === 0) throw new RangeError("That folder holds no level, mod, image, sound or replay.");
  return files;
}

/**
 * The module gets all of the files or none, since a level may need the mods that come with it.
 * @param {NamedFile[]} files
 * @param {string | null} paneFile If they were given to the pane, the file that it shows.
 * @param {Send} send
 * @param {(text: string) => void} notice
 */
async function sendFiles(files, paneFile, send, notice) {
  const read = [];
  let total = 0;
  for (const { name, file } of files) {
    const limit = /\.zip$/i.test(name) ? MOST_BACKUP_BYTES : MOST_BYTES;
    total += file.size;
    if (file.size > limit) return notice(`${name} is past the limit of ${limit >> 20} MiB.`);
    if (total > MOST_BACKUP_BYTES) return notice(`Together, these files are past the limit of ${MOST_BACKUP_BYTES >> 20} MiB.`);
    const contents = await file.arrayBuffer().catch(() => null);
    if (!contents) return notice(`${name} cannot be read.`);
    read.push({ name, bytes: new Uint8Array(contents) });
  }
  for (const file of read) send({ type: "Open", name: file.name, is_last: file === read.at(-1), pane_file: paneFile }, file.bytes);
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
