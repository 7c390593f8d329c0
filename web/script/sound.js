// Plays the module's sounds.

/** @returns {(samples: Bytes) => void} Plays a sound, once a touch or a key has allowed that. */
function openSpeakers() {
  /** @type {AudioContext | undefined} */
  let audio;
  const allow = () => {
    if (typeof AudioContext === "undefined") return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  };
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, allow, true);
  return (bytes) => {
    if (audio?.state !== "running") return;
    const samples = new Float32Array(bytes.buffer);
    const buffer = audio.createBuffer(1, samples.length, 48_000);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  };
}
