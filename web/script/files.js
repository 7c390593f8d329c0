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

/** @typedef {{ name: string, file?: () => Promise<File>, children?: () => AsyncIterable<DroppedItem> }} DroppedItem A file or a folder. */

/**
 * Reads through handles, which only Chromium has. Its entries do not work in a page opened from disk.
 * @param {FileSystemHandle} handle
 * @returns {DroppedItem}
 */
function itemOfHandle(handle) {
  if (handle instanceof FileSystemFileHandle) return { name: handle.name, file: () => handle.getFile() };
  async function* children() {
    for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values()) yield itemOfHandle(child);
  }
  return { name: handle.name, children };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {DroppedItem}
 */
function itemOfEntry(entry) {
  if (entry.isFile) return { name: entry.name, file: () => new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) };
  async function* children() {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} Each call returns some more, and at last none. */
    const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let entries = await more(); entries.length > 0; entries = await more()) yield* entries.map(itemOfEntry);
  }
  return { name: entry.name, children };
}

/**
 * @param {DataTransferItem} item
 * @returns {Promise<DroppedItem | undefined>}
 */
async function itemOfTransfer(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? { name: file.name, file: async () => file } : undefined;
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  return handle ? itemOfHandle(handle) : itemOfEntry(entry);
}

/**
 * Lists what was dropped, and what is inside any folders among it.
 * @param {DataTransfer} transfer
 * @returns {Promise<NamedFile[]>}
 */
async function droppedFiles(transfer) {
  /** @type {NamedFile[]} */
  const files = [];
  let seen = 0;
  /** @type {(item: DroppedItem, folder: string) => Promise<void>} */
  const add = async ({ name, file, children }, folder) => {
    if (++seen > MOST_DROPPED_FILES) throw new RangeError("That folder is past the limit of 2,000 files.");
    if (folder && name.startsWith(".")) return;
    if (file && (!folder || OWN_ENDINGS.test(name))) files.push({ name: folder + name, file: await file() });
    for await (const child of children?.() ?? []) await add(child, `${folder}${name}/`);
  };
  // The transfer is emptied once the event's handler has returned, so all of it is asked for at once.
  for (const item of await Promise.all(Array.from(transfer.items, itemOfTransfer))) {
    if (item) await add(item, "");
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

/** A sandbox blocks downloads without an error. A frame may have one, and so does a served page with no origin. */
const mayBlockDownloads = () => top !== self || (origin === "null" && location.protocol.startsWith("http"));

/**
 * @param {string} name
 * @param {DownloadPart} part
 * @param {Bytes} bytes
 * @param {Send} send
 * @param {(text: string) => void} notice
 */
function downloadPart(name, part, bytes, send, notice) {
  const parts = [...(partialDownloads.get(name) ?? []), new Blob([bytes])];
  partialDownloads.delete(name);
  if (part === "More") partialDownloads.set(name, parts);
  if (part !== "Last") return;
  const outcome = download(name, new Blob(parts));
  if (outcome === "Blocked") send({ type: "DownloadBlocked", name });
  // The same update may close a screen, and a change of screen clears the notice. So this waits for that.
  if (outcome === "Unknown") setTimeout(notice, 0, "If no download starts, this site blocks them. Open the game in a tab of its own.");
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 * @returns {"Started" | "Blocked" | "Unknown"}
 */
function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  // Chromium announces a download with a `navigate` event, unless a sandbox blocks it. Other
  // browsers may announce a blocked one too, or none, and so does a page with no origin.
  const announcer = "userAgentData" in navigator && origin !== "null" ? self.navigation : undefined;
  let isAnnounced = false;
  const hear = () => (isAnnounced = true);
  announcer?.addEventListener("navigate", hear);
  link.click();
  announcer?.removeEventListener("navigate", hear);
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (isAnnounced || !mayBlockDownloads()) return "Started";
  return announcer ? "Blocked" : "Unknown";
}
