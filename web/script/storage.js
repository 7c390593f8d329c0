// Carries files between the module, the database and the other tabs.
// `src/store/memory/sync.rs` explains the scheme.

/** A storage that is slow to answer must not keep the game from starting. */
const START_PATIENCE_MS = 3000;
const REREAD_DELAY_MS = 2000;
/** Under this prefix, `localStorage` holds what closed tabs had not stored yet. */
const RESCUE_PREFIX = "moonsnake-unsaved-";

/**
 * @param {Send} send
 * @param {Promise<FoundFile[]>} firstReading It is started early, while the module compiles.
 * @param {() => void} onErrorChange Called when the result of `errorMessage` may have changed.
 */
function openStorage(send, firstReading, onErrorChange) {
  const rescueKey = RESCUE_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  const tabs = new BroadcastChannel("moonsnake-changes");
  // Released pages overwrite their JSON files with whatever they last heard on this channel.
  const olderTabs = new BroadcastChannel("moonsnake");
  let isFull = false;
  let cannotRead = false;
  let isRescued = true;
  let hasAskedToPersist = false;
  let rereading = 0;

  /** One job runs at a time, so the module hears of things in the order in which they happened. */
  let lastJob = Promise.resolve();
  /** @param {() => Promise<void>} job */
  const inTurn = (job) => (lastJob = lastJob.then(job).catch(reportError));

  /** @type {(reason: FoundReason, found: FoundFile[]) => void} */
  const tell = (reason, found) => {
    const files = found.map(({ path, exists, stamp, bytes }) => ({ path, exists, stamp, size: bytes?.length ?? 0 }));
    send({ type: "Found", reason, files }, found.flatMap(({ bytes }) => (bytes ? [bytes] : [])));
  };

  const takeOverRescues = () => {
    const keys = ignoringRefusal(() => Object.keys(localStorage)) ?? [];
    for (const key of keys.filter((key) => key.startsWith(RESCUE_PREFIX) && key !== rescueKey)) {
      send({ type: "Rescued" }, new TextEncoder().encode(localStorage.getItem(key) ?? ""));
      localStorage.removeItem(key);
    }
  };

  /** @param {Promise<FoundFile[]>} reading */
  const takeEverything = async (reading) => {
    const found = await reading.catch(() => null);
    cannotRead = !found;
    onErrorChange();
    if (!found) return rereadLater();
    tell("Everything", found);
    takeOverRescues();
  };
  const reread = () => inTurn(() => takeEverything(readEverything()));
  const rereadLater = () => {
    clearTimeout(rereading);
    rereading = setTimeout(reread, REREAD_DELAY_MS);
  };
  /** @param {string[]} paths */
  const follow = (paths) => inTurn(() => readChanged(paths).then((found) => tell("Changed", found), rereadLater));

  /** @param {(Change & { bytes: Bytes })[]} changes */
  const announce = (changes) => {
    tabs.postMessage(changes.map(({ path }) => path));
    for (const { path, stamp, bytes } of changes) {
      if (stamp && path.endsWith(".json")) olderTabs.postMessage({ path, modified: stamp.modified, bytes });
    }
    if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    hasAskedToPersist = true;
  };

  tabs.onmessage = ({ data }) => follow(data);
  // A tab in the background may have been frozen, and have missed messages.
  document.addEventListener("visibilitychange", () => document.hidden || reread());
  addEventListener("focus", reread);
  const isRead = inTurn(() => takeEverything(firstReading));

  return {
    ready: Promise.race([isRead, new Promise((resolve) => setTimeout(resolve, START_PATIENCE_MS))]),

    /** @type {(batch: number, listed: Change[], bytes: Bytes) => void} */
    write(batch, listed, bytes) {
      let end = 0;
      const changes = listed.map((change) => ({ ...change, bytes: bytes.slice(end, (end += change.size)) }));
      /** @param {FoundFile[]} unexpected */
      const written = (unexpected) => {
        if (unexpected.length > 0) return tell({ Outdated: batch }, unexpected);
        announce(changes);
        send({ type: "Stored", batch });
      };
      /** @param {DOMException | null} error */
      const failed = (error) => {
        isFull = error?.name === "QuotaExceededError";
        send({ type: "NotStored", batch });
        onErrorChange();
      };
      inTurn(() => writeChanges(changes).then(written, failed));
    },

    /** @param {string[]} paths */
    fetch(paths) {
      const failed = () => send({ type: "NotFetched" });
      inTurn(() => readRecordings(paths).then((found) => tell("Fetched", found), failed));
    },

    /**
     * @param {Bytes} queue What is not stored yet, as text. Once all is, it is empty.
     * @param {boolean} isPartial Whether it lacks some writes.
     */
    rescue(queue, isPartial) {
      const isKept = ignoringRefusal(() => {
        localStorage.removeItem(rescueKey);
        if (queue.length > 0) localStorage.setItem(rescueKey, new TextDecoder().decode(queue));
        return true;
      });
      isRescued = !isPartial && (isKept ?? queue.length === 0);
    },

    /** Whether the last rescue kept every write that was not stored yet. */
    isRescued: () => isRescued,

    /**
     * @param {boolean} isFailing Whether the module holds writes that were refused.
     * @returns {string} What to tell the user, if anything.
     */
    errorMessage(isFailing) {
      if (isFailing && isFull) return "Not saved: this browser's storage is full. Delete replays, or save a backup in Options.";
      if (isFailing) return "Not saved: this browser refuses to keep your work. You can save a backup in Options.";
      return cannotRead ? "This browser refuses to open your stored work." : "";
    },
  };
}

/**
 * Any use of `localStorage` throws where the browser forbids it, and a write throws when it is full.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function ignoringRefusal(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
