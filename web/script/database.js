// The IndexedDB database that holds the user's folder. Every tab of a site shares it.

/** Files here can be many and large, so they are read only when the module asks for them. */
const RECORDINGS = "/home/replays/";
/** One fetch reads no more recordings than this, and stops once it has this many bytes. */
const FETCH_FILES = 1000;
const FETCH_BYTES = 32 << 20;
const OPEN_TIMEOUT_MS = 10_000;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("moonsnake", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
    setTimeout(() => reject(new DOMException("no answer", "TimeoutError")), OPEN_TIMEOUT_MS);
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Runs `work` in one transaction, and gives its result once that is committed. A browser may close
 * the connection at any time, so after a failure it is tried once more over a new one.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const attempt = async () => {
    connection ??= connect();
    const transaction = (await connection).transaction("files", mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("files"));
    // Half of the work must not be committed. Aborting throws if the browser has done so already.
    working.catch(() => transaction.abort()).catch(() => {});
    return (await Promise.all([working, committed]))[0];
  };
  /** @type {(error: unknown) => never} */
  const disconnect = (error) => {
    connection?.then((database) => database.close(), () => {});
    connection = undefined;
    throw error;
  };
  return attempt()
    .catch(disconnect)
    .catch(() => attempt().catch(disconnect));
}

/**
 * @param {StoredFile} record
 * @returns {FoundFile}
 */
function asFound({ path, modified, writer = 0, bytes }) {
  return { path, exists: true, stamp: { modified, writer }, bytes };
}

/**
 * @param {IDBObjectStore} files
 * @param {string} path
 * @returns {Promise<FoundFile>}
 */
async function readFile(files, path) {
  const record = await resultOf(files.get(path));
  return record ? asFound(record) : { path, exists: false };
}

/** @returns {Promise<FoundFile[]>} Every file, with the bytes of all but the recordings. */
function readEverything() {
  // "0" is the character after "/".
  const afterRecordings = `${RECORDINGS.slice(0, -1)}0`;
  return transact("readonly", async (files) => {
    const [before, recordings, after] = await Promise.all([
      resultOf(files.getAll(IDBKeyRange.upperBound(RECORDINGS, true))),
      resultOf(files.getAllKeys(IDBKeyRange.bound(RECORDINGS, afterRecordings, false, true))),
      resultOf(files.getAll(IDBKeyRange.lowerBound(afterRecordings))),
    ]);
    const unread = recordings.map((path) => ({ path: String(path), exists: true }));
    return [...before.map(asFound), ...after.map(asFound), ...unread];
  });
}

/**
 * The same for only these files.
 * @param {string[]} paths
 * @returns {Promise<FoundFile[]>}
 */
function readChanged(paths) {
  return transact("readonly", (files) => {
    const look = async (/** @type {string} */ path) =>
      path.startsWith(RECORDINGS) ? { path, exists: (await resultOf(files.count(path))) > 0 } : readFile(files, path);
    return Promise.all(paths.map(look));
  });
}

/**
 * Reads the first of these recordings, as many as one fetch may.
 * @param {string[]} paths
 * @returns {Promise<FoundFile[]>}
 */
function readRecordings(paths) {
  /** Their sizes are not known beforehand, so only this many are asked for at a time. */
  const AT_ONCE = 4;
  return transact("readonly", async (files) => {
    const found = [];
    let size = 0;
    while (found.length < Math.min(paths.length, FETCH_FILES) && size < FETCH_BYTES) {
      /** @type {string[]} */
      const next = paths.slice(found.length, found.length + AT_ONCE);
      for (const file of await Promise.all(next.map((path) => readFile(files, path)))) {
        found.push(file);
        size += file.bytes?.length ?? 0;
      }
    }
    return found;
  });
}

/**
 * Stores all of the changes, or none if another tab has changed one of their files meanwhile.
 * @param {(Change & { bytes: Bytes })[]} changes
 * @returns {Promise<FoundFile[]>} The files that were not as expected.
 */
function writeChanges(changes) {
  /** @type {(found: FoundFile, expected: Change["expected"]) => boolean} */
  const isAsExpected = ({ exists, stamp }, expected) => {
    if (expected === "Anything") return true;
    if (expected === "Nothing") return !exists;
    return stamp?.modified === expected.modified && stamp.writer === expected.writer;
  };
  return transact("readwrite", async (files) => {
    const check = async (/** @type {Change} */ { path, expected }) => {
      const found = await readFile(files, path);
      return isAsExpected(found, expected) ? [] : [found];
    };
    const unexpected = (await Promise.all(changes.map(check))).flat();
    if (unexpected.length > 0) return unexpected;
    for (const { path, stamp, bytes } of changes) {
      if (stamp) files.put({ path, ...stamp, bytes });
      else files.delete(path);
    }
    return [];
  });
}
