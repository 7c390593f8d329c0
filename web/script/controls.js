// Sends the module keys, typed text and pointers.

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/**
 * Safari ends a composition before it sends the key that ended it, and marks that key only by its code.
 * @param {KeyboardEvent} event
 */
const isForInputMethod = (event) => event.isComposing || event.keyCode === 229;

/**
 * Tells the module what is on the keys, where the browser says. Otherwise it learns from presses.
 * @param {Send} send
 */
function followLayout(send) {
  /** @param {Iterable<[string, string]>} marks */
  const tell = (marks) => send({ type: "Layout", marks: Array.from(marks), is_apple: IS_APPLE });
  const ask = () => navigator.keyboard?.getLayoutMap().then(tell, () => {});
  tell([]);
  ask();
  addEventListener("focus", ask);
}

/**
 * @param {Send} send
 * @param {() => boolean} playsWithCtrl
 */
function listenToKeys(send, playsWithCtrl) {
  followLayout(send);
  const typing = element("input", "typing");
  /** @type {(key: string, event?: KeyboardEvent, command?: boolean) => void} */
  const press = (key, event, command = false) =>
    send({ type: "Key", key, code: event?.code ?? "", repeat: !!event?.repeat, shift: !!event?.shiftKey, command });
  addEventListener("keydown", (event) => {
    const { key, code, target } = event;
    if (isForInputMethod(event)) return;
    // Windows gives AltGr as Ctrl and Alt.
    if (event.altKey || event.getModifierState("AltGraph") || (event.metaKey && !IS_APPLE)) return;
    const command = (IS_APPLE ? event.metaKey : event.ctrlKey) && key !== "Control";
    const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
    // The browser keeps its other shortcuts, and Ctrl+V, which comes as a paste.
    const selectsAll = command && letter === "a" && target === typing;
    const isForBrowser = command && !playsWithCtrl() && !/^[zyscxa]$/.test(letter);
    const isForPage =
      (target instanceof Element && target.closest("#source, #help, #file-menu")) ||
      (target instanceof HTMLButtonElement && ["Enter", " ", "Tab"].includes(key)) ||
      // Tab is the game's, so this is the way to the page's own buttons.
      (key === "Tab" && event.shiftKey);
    // Letters for a name come as text, since a phone's keyboard has no keys to tell of.
    const movesCaret = selectsAll || /^(Home|End|Arrow)/.test(key);
    const isText = target === typing && !movesCaret && !/^(Enter|Escape|Backspace|Delete|Tab|Page)/.test(key);
    if (isForBrowser || isForPage || isText || ["F5", "F11", "F12"].includes(key)) return;
    event.preventDefault();
    if (movesCaret) refill();
    press(key, event, command);
  });
  // Text is typed into a hidden field, and each change to that is sent as key presses. That field
  // starts afresh when the caret moves, or a keyboard's correction would rewrite the wrong letters.
  let sent = [" "];
  const refill = () => {
    // A phone tells of Backspace only when there is something to delete.
    typing.value = " ".repeat(40);
    sent = Array.from(typing.value);
  };
  refill();
  typing.onblur = refill;
  addEventListener("pointerdown", refill);
  typing.oninput = () => {
    const letters = Array.from(typing.value);
    const changed = sent.findIndex((letter, at) => letter !== letters[at]);
    const same = changed < 0 ? sent.length : changed;
    sent.slice(same).forEach(() => press("Backspace"));
    letters.slice(same).forEach((letter) => press(letter));
    sent = letters;
  };
  addEventListener("blur", () => send({ type: "Blur" }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
function listenToPointers(canvas, send) {
  /** @type {(phase: Phase) => (event: PointerEvent) => void} */
  const tell = (phase) => (event) => {
    if (event.button > 0) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const x = Math.round(((event.clientX - left) * canvas.width) / width);
    const y = Math.round(((event.clientY - top) * canvas.height) / height);
    const finger = event.pointerType === "mouse" ? null : event.pointerId >>> 0;
    send({ type: "Pointer", phase, x, y, finger });
  };
  canvas.onpointerdown = (event) => {
    tell("Down")(event);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = tell("Move");
  canvas.onpointerup = tell("Up");
  canvas.onpointercancel = tell("Cancel");
  let turned = 0;
  canvas.onwheel = (event) => {
    event.preventDefault();
    turned += Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode === 0 ? 60 : 3)));
    const notches = Math.trunc(turned);
    turned -= notches;
    if (notches !== 0) send({ type: "Wheel", notches });
  };
}
