// Keeps the user's folder in the browser, and in step between its tabs.

/**
 * Sends the module each stored file.
 * @param {Send} send
 * @param {() => void} refused Called whenever the browser will not keep something.
 * @returns {Promise<(path: string, file?: StoredFile) => void>} Stores a file, or removes one.
 */
async function openStorage(send, refused) {
  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
      // A browser that will not answer must not keep the game from starting.
      setTimeout(reject, 3000);
    });
  /** @param {StoredFile} file */
  const restore = ({ path, modified, bytes }) => send({ type: "Stored", path, modified }, bytes);
  try {
    const opening = indexedDB.open("moonsnake", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    const database = await result(opening);
    /** @param {IDBTransactionMode} mode */
    const files = (mode) =>
      Object.assign(database.transaction("files", mode), { onabort: refused }).objectStore("files");
    (await result(files("readonly").getAll())).forEach(restore);
    const tabs = new BroadcastChannel("moonsnake");
    tabs.onmessage = ({ data }) => restore(data);
    return (path, file) => {
      try {
        if (file) files("readwrite").put(file);
        else files("readwrite").delete(path);
        // Each tab has its own games, and edits its own files.
        if (file && path.endsWith(".json")) tabs.postMessage(file);
      } catch {
        refused();
      }
    };
  } catch {
    refused();
    return () => {};
  }
}
