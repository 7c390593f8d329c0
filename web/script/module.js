// Runs the module, in the page and in its workers. Both are given this same script.

/**
 * @param {WebAssembly.Module} module
 * @param {(output: FromModule, bytes: Bytes) => void} hear It must not call into the module.
 * @returns {Promise<{ exports: Exports, send: Send }>}
 */
async function instantiate(module, hear) {
  /** @type {(at: number, size: number) => Bytes} */
  const view = (at, size) => new Uint8Array(exports.memory.buffer, at >>> 0, size >>> 0);
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  const host = {
    uptime_ms: () => performance.now(),
    unix_ms: () => Date.now(),
    /** @type {(unixMs: number) => number} */
    utc_offset: (unixMs) => new Date(unixMs).getTimezoneOffset() * -60,
    random: () => crypto.getRandomValues(new Uint32Array(1))[0],
    /** @type {(code: number, size: number, at: number) => number} */
    glyph: (code, size, at) => drawGlyph(String.fromCodePoint(code), size, view(at, 4 * size * size)),
    /** @type {(json: number, jsonSize: number, at: number, size: number) => void} */
    emit: (json, jsonSize, at, size) =>
      hear(JSON.parse(decoder.decode(view(json, jsonSize))), view(at, size).slice()),
  };
  const instance = await WebAssembly.instantiate(module, { host });
  const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  /** @type {Send} */
  const send = (input, bytes = []) => {
    const json = encoder.encode(JSON.stringify(input));
    const parts = [json, bytes].flat();
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    const inbox = view(exports.inbox(size), size);
    let at = 0;
    for (const part of parts) {
      inbox.set(part, at);
      at += part.length;
    }
    exports.receive(json.length);
  };
  return { exports, send };
}

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let pen;

/**
 * Draws a character that the module's fonts lack. `src/render/text/browser.rs` is the other side.
 * @param {string} character
 * @param {number} size In pixels to the em.
 * @param {Bytes} coverage A square of two ems, with the pen half an em from its left and bottom.
 * @returns {number} Its advance, or 0 if it cannot be drawn.
 */
function drawGlyph(character, size, coverage) {
  if (typeof OffscreenCanvas === "undefined") return 0;
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return 0;
  pen.canvas.width = pen.canvas.height = 2 * size;
  pen.font = `${size}px sans-serif`;
  pen.fillText(character, size >> 1, 2 * size - (size >> 1));
  const { data } = pen.getImageData(0, 0, 2 * size, 2 * size);
  coverage.forEach((_, at) => (coverage[at] = data[4 * at + 3] ?? 0));
  return pen.measureText(character).width;
}

/** Takes the module, then answers the page's requests. `null` tells it of a crash. */
function runWorker() {
  /** @type {ReturnType<typeof instantiate> | undefined} */
  let started;
  self.onmessage = ({ data: { module, service, bytes } }) => {
    started ??= instantiate(module, (output, reply) => {
      if (output.type === "Print") console.error(output.text);
      else self.postMessage(reply, { transfer: [reply.buffer] });
    });
    started
      .then(({ send }) => service && send({ type: "Request", service }, bytes))
      .catch(() => self.postMessage(null));
  };
}

/**
 * Starts and ends the workers that the module asks for.
 * @param {WebAssembly.Module} module
 * @param {string} script
 * @param {Send} send
 */
function openWorkers(module, script, send) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  /** @type {Map<number, Worker>} */
  const workers = new Map();
  /** Those that failed while they waited. */
  const failed = new WeakSet();
  const start = () => {
    const worker = new Worker(address);
    worker.onerror = () => failed.add(worker);
    worker.postMessage({ module });
    return worker;
  };
  /** Starting one takes longer than most replays do, so the next is kept waiting. */
  let spare = start();
  return {
    /** @type {(id: number, service: string, bytes: Bytes) => void} */
    request(id, service, bytes) {
      const worker = workers.get(id) ?? spare;
      if (worker === spare) spare = start();
      workers.set(id, worker);
      worker.onmessage = ({ data }) => send({ type: data ? "Reply" : "Lost", worker: id }, data ?? undefined);
      worker.onerror = () => send({ type: "Lost", worker: id });
      if (failed.has(worker)) send({ type: "Lost", worker: id });
      worker.postMessage({ service, bytes }, [bytes.buffer]);
    },
    /** @param {number} id */
    end(id) {
      workers.get(id)?.terminate();
      workers.delete(id);
    },
  };
}
