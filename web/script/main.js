// Starts the module, and keeps the page around its picture up to date.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, id) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(`${tag}#${id}`));
}

/**
 * A screen reader hears it even if it is not shown.
 * @param {string} text
 */
function setStatus(text, isShown = true) {
  const status = element("p", "status");
  if (status.textContent !== text) status.textContent = status.title = text;
  status.classList.toggle("unseen", !isShown);
}

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const lacks = (/** @type {string} */ what) =>
    new Error(`This browser cannot run Moonsnake: it lacks ${what}. Try a newer Chrome or Firefox.`);
  for (const needed of ["WebAssembly", "Worker", "DecompressionStream"]) {
    if (!Reflect.get(globalThis, needed)) throw lacks(needed);
  }
  const bytes = zstd.decompress(await unpack("module"));
  return WebAssembly.compile(bytes).catch(() => {
    throw lacks("WebAssembly with SIMD and exceptions");
  });
}

/**
 * Opens a dialog that only shows something. It has no `<form>`, which a sandboxed frame may forbid.
 * @param {HTMLDialogElement} dialog
 * @param {HTMLButtonElement} closeButton
 */
function showDialog(dialog, closeButton) {
  // Its keys scroll it and close it, and are not the game's.
  dialog.onkeydown = (event) => event.stopPropagation();
  dialog.onclose = () => element("canvas", "board").focus();
  closeButton.onclick = () => dialog.close();
  dialog.showModal();
}

/**
 * Wraps a call into the module, so that a crash is reported. The window's `error` event would also
 * report the errors of a browser's add-ons.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result} call
 * @returns {(...args: Arguments) => Result}
 */
function reportingCrashes(call) {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      setStatus(`Moonsnake has stopped (${error}). Open the page again.`);
      throw error;
    }
  };
}

/** @param {Send} send */
async function showLicences(send) {
  send({ type: "Blur" });
  showDialog(element("dialog", "terms"), element("button", "close-terms"));
  element("pre", "terms-text").textContent = await unpackText("notices");
}

/**
 * @param {string} ownText This page, before any change to it.
 * @param {string} script
 */
async function runPage(ownText, script) {
  const canvas = element("canvas", "board");
  const typing = element("input", "typing");
  const linkButton = element("button", "link");
  const firstReading = readEverything();
  // `openStorage` reports a failure, and is called later.
  firstReading.catch(() => {});
  const module = await compile();
  const bundledFiles = await unpack("bundled");
  /** @type {State | undefined} */
  let state;
  /** The text that stands in for the status, and the title of the screen that it was given on. */
  let noticed = { text: "", title: /** @type {string | undefined} */ (undefined) };
  const tell = () => {
    setStatus(noticed.text || (state?.status ?? ""), Boolean(noticed.text || state?.shows_status));
    const alert = element("p", "storage-error");
    const message = storage.errorMessage(state?.write_state === "Failing");
    if (alert.textContent !== message) alert.textContent = message;
  };
  /** @param {string} text */
  const notice = (text) => {
    noticed = { text, title: state?.title };
    tell();
  };
  /** @param {State} next */
  const follow = (next) => {
    const wantedText = state?.wants_text;
    state = next;
    noticed.title ??= next.title;
    if (noticed.title !== next.title) noticed.text = "";
    tell();
    document.title = next.title;
    document.documentElement.dataset.theme = next.theme;
    canvas.classList.toggle("pointing", next.is_pointing);
    linkButton.hidden = !next.has_game || !location.protocol.startsWith("http");
    if (next.wants_text !== !!wantedText) (next.wants_text ? typing : canvas).focus();
    pane.follow(next);
  };

  /** @type {(output: FromModule, bytes: Bytes) => unknown} */
  const hear = (output, bytes) => {
    switch (output.type) {
      case "State": return follow(output);
      case "Notice": return notice(output.text);
      case "Print": return console.log("%s", output.text);
      case "Sound": return speakers.play(bytes, output.gain, output.is_from_mod);
      case "StopModSounds": return speakers.stopModEffects();
      case "Music": return speakers.setMusic(bytes, output.loop_start);
      case "MusicGain": return speakers.setMusicGain(output.gain);
      case "Store": return storage.write(output.id, output.changes, bytes);
      case "Fetch": return storage.fetch(output.paths);
      case "Rescue": return storage.rescue(bytes, output.is_partial);
      case "Download": return downloadPart(output.name, output.part, bytes, send, notice);
      case "Link": return copyLink(bytes, send).then(notice, (error) => notice(error.message));
      case "Copy": return clipboard.copy(bytes);
      case "AskForPaste": return clipboard.askForPaste();
      case "Files": return pane.setFiles(output);
      case "BuiltInMods": return pane.setBuiltInMods(output.files);
      case "Request": return workers.request(output.worker, output.service, bytes);
      case "EndWorker": return workers.end(output.worker);
      case "Reply": return undefined;
    }
  };
  // Moving the focus sends the module a message, so nothing is acted on while it runs.
  const started = await instantiate(module, (output, bytes) => queueMicrotask(() => hear(output, bytes)));
  started.send({ type: "BundledFiles" }, bundledFiles);
  const { update, draw, next_patch } = started.exports;
  const wake = animate(canvas, {
    ...started.exports,
    update: reportingCrashes(update),
    draw: reportingCrashes(draw),
    next_patch: reportingCrashes(next_patch),
  });
  /** @type {Send} */
  const send = (input, bytes) => {
    // The time before a key belongs to the game as it was before that key.
    if (["Key", "Pointer", "Pad"].includes(input.type)) wake();
    // These may lead to another game, so what was typed in the pane must reach this one first.
    if (["Key", "Pad", "Open", "Hidden"].includes(input.type) || (input.type === "Pointer" && input.phase === "Down")) pane.save();
    reportingCrashes(started.send)(input, bytes);
    wake();
  };
  const workers = openWorkers(module, script, send);
  const pane = makePane(send, notice);
  const speakers = openSpeakers();
  const clipboard = openClipboard(send, notice);
  const storage = openStorage(send, firstReading, () => state && tell());
  await storage.ready;
  addEventListener("pagehide", () => send({ type: "Hidden", is_closing: true }));
  document.addEventListener("visibilitychange", () => document.hidden && send({ type: "Hidden", is_closing: false }));
  // The module's answer to the first listener is heard before the second runs.
  addEventListener("beforeunload", () => send({ type: "Hidden", is_closing: true }));
  addEventListener("beforeunload", (event) => {
    if (state?.write_state === "Failing" || !storage.isRescued()) event.preventDefault();
  });

  const hasLink = () => location.hash.startsWith(LINK_PREFIX);
  const openLink = () =>
    hasLink() &&
    linkedReplay().then(
      (replay) => send({ type: "Open", name: "", is_last: true, pane_file: null }, replay),
      () => notice("This link is damaged or cut short. Ask for the whole link again."),
    );
  send({ type: "Start", has_link: hasLink(), may_block_downloads: mayBlockDownloads() }, new TextEncoder().encode(ownText));
  openLink();
  addEventListener("hashchange", openLink);
  linkButton.onclick = () => send({ type: "AskForLink" });
  element("button", "licences").onclick = () => showLicences(send);
  fitCanvas(canvas, send);
  listenToKeys(send, () => !!state?.plays_with_ctrl);
  listenToPointers(canvas, send);
  listenToPads(send);
  listenForFiles(send, pane.shownFile, notice);
  fitAboveKeyboard();
  offerFullScreen();
  canvas.onclick = () => state?.wants_text && typing.focus();
  // After a click, the keys belong to the game again.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && document.activeElement === target && target instanceof HTMLButtonElement && !target.closest("dialog")) canvas.focus();
  });
  for (const id of ["open", "licences"]) element("button", id).hidden = false;
  canvas.focus();
}

if (typeof document === "undefined") {
  runWorker();
} else {
  const ownText = `<!doctype html>\n${document.documentElement.outerHTML}\n`;
  runPage(ownText, document.currentScript?.textContent ?? "").catch((error) => setStatus(error.message));
}
