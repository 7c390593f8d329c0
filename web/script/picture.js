// Keeps the canvas at its size, and the game's picture in it.

/** More pixels than this to a CSS pixel cost time, and nobody sees them. */
const MOST_DENSITY = 3;

/**
 * Updates the game on each frame while its picture changes, and seldom while that stands still.
 * @param {HTMLCanvasElement} canvas
 * @param {Exports} exports
 * @returns {() => void} Asks for an update soon.
 */
function animate(canvas, exports) {
  const context = canvas.getContext("2d", { alpha: false });
  let updated = performance.now();
  let timer = 0;
  let frame = 0;
  const update = () => {
    const before = updated;
    updated = performance.now();
    return exports.update(updated - before);
  };
  /** @param {number} at The address of a changed rectangle's place and size, which its pixels follow. */
  const putPatch = (at) => {
    const header = new Uint32Array(exports.memory.buffer, at, 4);
    const [x = 0, y = 0, width = 0, height = 0] = header;
    const pixels = new Uint8ClampedArray(exports.memory.buffer, at + header.byteLength, width * height * 4);
    context?.putImageData(new ImageData(pixels, width, height), x, y);
  };
  /** @param {number} rest The milliseconds until the next update, or a negative number for the next frame. */
  const schedule = (rest) => {
    clearTimeout(timer);
    if (rest < 0) frame ||= requestAnimationFrame(paint);
    else timer = setTimeout(wake, rest);
  };
  // After a picture it asks for one more frame, whose update says whether there is more to draw.
  const paint = () => {
    frame = 0;
    const rest = update();
    if (rest < 0) {
      exports.draw(canvas.width, canvas.height);
      for (let at = exports.next_patch(); at; at = exports.next_patch()) putPatch(at >>> 0);
    }
    schedule(rest);
  };
  // The update is not left to the next frame: a hidden tab gets none, and must still reach a replay's verdict.
  const wake = () => schedule(update());
  return wake;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
function fitCanvas(canvas, send) {
  let hasTouch = matchMedia("(pointer: coarse)").matches;
  const fit = () => {
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const { width, height } = canvas.getBoundingClientRect();
    const [columns = 1, rows = 1] = [width, height].map((side) => Math.max(1, Math.round(side * density)));
    // Setting a size clears the picture, even if it is the same.
    if (canvas.width !== columns || canvas.height !== rows) [canvas.width, canvas.height] = [columns, rows];
    send({ type: "Device", density, has_touch: hasTouch });
  };
  new ResizeObserver(fit).observe(canvas);
  addEventListener("resize", fit);
  // A browser may drop the picture, such as to save memory while the tab is hidden. The module then sends all of it again.
  canvas.addEventListener("contextrestored", fit);
  document.addEventListener("visibilitychange", () => document.hidden || fit());
  canvas.addEventListener("pointerup", ({ pointerType }) => {
    const had = hasTouch;
    hasTouch = pointerType !== "mouse";
    if (hasTouch !== had) fit();
  });
  fit();
}

/** Offers full screen where the browser has it. An iPhone does not, and a frame needs its site's permission. */
function offerFullScreen() {
  if (!document.fullscreenEnabled) return;
  const button = element("button", "full-screen");
  const toggle = () => {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    // The button shows whether it worked.
    change.catch(() => {});
  };
  button.hidden = false;
  button.onclick = toggle;
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.altKey || event.repeat || event.defaultPrevented) return;
    event.preventDefault();
    toggle();
  });
  document.addEventListener("fullscreenchange", () => {
    button.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
    // Esc is the game's way back. With this lock, only holding it leaves full screen.
    if (document.fullscreenElement) navigator.keyboard?.lock?.(["Escape"]).catch(() => {});
  });
}
