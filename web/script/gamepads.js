// Sends the module the state of each gamepad. The browser has no events for buttons, so they are
// polled, but only while a pad is connected.

const PAD_POLL_MS = 8;

/** @returns {Gamepad[]} */
function connectedPads() {
  try {
    return Array.from(navigator.getGamepads()).flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // A frame may be forbidden to use gamepads, and an insecure page may lack the function.
    return [];
  }
}

/**
 * @param {Gamepad} pad
 * @returns {PadState}
 */
function padState(pad) {
  // Like keys, buttons are not for a window in the background. A frame has no focus until it is
  // clicked, though, and somebody with a pad may have nothing to click with.
  const isInBackground = document.hidden || (window === top && !document.hasFocus());
  const isHeard = !isInBackground && !document.querySelector("dialog:modal");
  const buttons = isHeard ? pad.buttons.slice(0, 16) : [];
  // In any other layout, the third and fourth axes may be triggers, which rest at one end.
  const axes = isHeard ? pad.axes.slice(0, pad.mapping === "standard" ? 4 : 2) : [];
  /** @param {number} index */
  const percent = (index) => {
    const push = Math.max(-1, Math.min(1, axes[index] || 0));
    // A stick at rest trembles, which must not wake the module.
    return Math.abs(push) < 0.15 ? 0 : Math.round(push * 100);
  };
  return {
    name: pad.id,
    buttons: buttons.reduce((bits, { pressed }, index) => bits | (Number(pressed) << index), 0),
    left_stick: [percent(0), percent(1)],
    right_stick: [percent(2), percent(3)],
  };
}

/** @param {Send} send */
function listenToPads(send) {
  /** @type {Map<number, string>} The state that was last sent for each pad, as JSON. */
  const sent = new Map();
  let timer = 0;
  const poll = () => {
    clearTimeout(timer);
    const pads = connectedPads();
    for (const index of sent.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      sent.delete(index);
      send({ type: "Pad", index, state: null });
    }
    for (const pad of pads) {
      const state = padState(pad);
      const json = JSON.stringify(state);
      if (sent.get(pad.index) === json) continue;
      sent.set(pad.index, json);
      send({ type: "Pad", index: pad.index, state });
    }
    if (pads.length > 0) timer = setTimeout(poll, PAD_POLL_MS);
  };
  addEventListener("gamepadconnected", poll);
  addEventListener("gamepaddisconnected", poll);
  poll();
}
