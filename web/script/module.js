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
    /** @type {(text: number, length: number, isRtl: number) => number} */
    measure_text: (text, length, isRtl) => measureText(decoder.decode(view(text, length)), Boolean(isRtl)),
    /** @type {(text: number, length: number, isRtl: number, size: number, x: number, y: number, w: number, h: number, at: number) => void} */
    draw_text: (text, length, isRtl, size, x, y, w, h, at) =>
      drawText(decoder.decode(view(text, length)), Boolean(isRtl), size, { x, y, w, h }, view(at, w * h)),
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
 * Returns a context for the text that the module's fonts cannot draw, or null if the browser has none.
 * `src/render/text/browser.rs` is the other side.
 * @param {boolean} isRtl
 * @param {number} size In pixels to the em.
 * @param {{ w: number, h: number }} [blank] Clears the canvas, and gives it this size.
 */
function preparePen(isRtl, size, blank) {
  if (typeof OffscreenCanvas === "undefined") return null;
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return null;
  if (blank) {
    pen.canvas.width = blank.w;
    pen.canvas.height = blank.h;
  }
  pen.font = `${size}px sans-serif`;
  pen.direction = isRtl ? "rtl" : "ltr";
  pen.textAlign = "left";
  return pen;
}

/**
 * @param {string} text
 * @param {boolean} isRtl
 * @returns {number} Its width in ems, or 0 if it cannot be drawn.
 */
function measureText(text, isRtl) {
  const size = 100;
  return (preparePen(isRtl, size)?.measureText(text).width ?? 0) / size;
}

/**
 * @param {string} text
 * @param {boolean} isRtl
 * @param {number} size In pixels to the em.
 * @param {{ x: number, y: number, w: number, h: number }} area Relative to the left end of the baseline.
 * @param {Bytes} coverage Receives the alpha of each pixel of `area`.
 */
function drawText(text, isRtl, size, area, coverage) {
  const context = preparePen(isRtl, size, area);
  if (!context) return;
  context.fillText(text, -area.x, -area.y);
  const { data } = context.getImageData(0, 0, area.w, area.h);
  coverage.forEach((_, at) => (coverage[at] = data[4 * at + 3] ?? 0));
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

/** A new spare worker waits this long, so that its start does not slow a short job on the one before. */
const SPARE_WORKER_DELAY_MS = 50;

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
  /** @type {Worker | undefined} Starting one takes longer than most replays do, so the next is kept waiting. */
  let spare = start();
  const takeSpare = () => {
    const worker = spare ?? start();
    spare = undefined;
    setTimeout(() => (spare ??= start()), SPARE_WORKER_DELAY_MS);
    return worker;
  };
  return {
    /** @type {(id: number, service: string, bytes: Bytes) => void} */
    request(id, service, bytes) {
      const worker = workers.get(id) ?? takeSpare();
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
