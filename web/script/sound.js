// Plays the module's sounds and music. On a desktop, src/ui/sound/mixer.rs does this.

const SAMPLE_RATE = 48_000;
/** A sound that stopped at once would click, so a gain takes this many seconds to change. */
const GAIN_SECONDS = 0.02;

/** @typedef {{ source: AudioBufferSourceNode, volume: GainNode }} Track */

/**
 * Returns a node that keeps the sum of many sounds within -1 and 1, and leaves one sound unchanged.
 * @param {AudioContext} audio
 */
function makeSoftClipper(audio) {
  const [range, knee, headroom] = [8, 0.8, 0.2];
  const curve = Float32Array.from({ length: 1601 }, (_, index) => {
    const sample = (index / 800 - 1) * range;
    const excess = Math.abs(sample) - knee;
    return excess <= 0 ? sample : Math.sign(sample) * (knee + (headroom * excess) / (headroom + excess));
  });
  const input = new GainNode(audio, { gain: 1 / range });
  input.connect(new WaveShaperNode(audio, { curve })).connect(audio.destination);
  return input;
}

/** @param {Bytes} bytes */
function audioBufferOf(bytes) {
  const samples = new Float32Array(bytes.buffer);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/**
 * @param {Track} track
 * @param {number} gain
 */
function changeGain({ volume }, gain) {
  volume.gain.setTargetAtTime(gain, volume.context.currentTime, GAIN_SECONDS / 5);
}

/** @param {Track} track */
function fadeOut(track) {
  changeGain(track, 0);
  track.source.stop(track.source.context.currentTime + 2 * GAIN_SECONDS);
}

/** Nothing is heard until a touch or a key has allowed it, nor while the tab is hidden. */
function openSpeakers() {
  const hasAudio = typeof AudioContext !== "undefined";
  /** @type {{ audio: AudioContext, input: AudioNode } | undefined} */
  let output;
  let isAllowed = navigator.userActivation?.hasBeenActive ?? false;
  /** @type {Set<Track>} */
  const modEffects = new Set();
  /** @type {{ buffer: AudioBuffer, loopStart: number, position: number } | undefined} Its times are in seconds. */
  let music;
  let musicGain = 0;
  /** @type {(Track & { startTime: number }) | undefined} The music, while it can be heard. */
  let musicTrack;

  /**
   * @param {AudioNode} input
   * @param {AudioBufferSourceOptions} options
   * @param {number} gain
   */
  const makeTrack = (input, options, gain) => {
    const source = new AudioBufferSourceNode(input.context, options);
    const volume = new GainNode(input.context, { gain });
    source.connect(volume).connect(input);
    return { source, volume };
  };
  const pauseMusic = () => {
    if (!music || !musicTrack) return;
    const { buffer, loopStart } = music;
    const played = music.position + musicTrack.source.context.currentTime - musicTrack.startTime;
    music.position = played < buffer.duration ? played : loopStart + ((played - loopStart) % (buffer.duration - loopStart));
    fadeOut(musicTrack);
    musicTrack = undefined;
  };
  const updateMusic = () => {
    if (!music || musicGain === 0 || document.hidden || output?.audio.state !== "running") return pauseMusic();
    if (!musicTrack) {
      const { buffer, loopStart, position } = music;
      const track = makeTrack(output.input, { buffer, loop: true, loopStart, loopEnd: buffer.duration }, 0);
      musicTrack = { ...track, startTime: output.audio.currentTime };
      // Between two samples, the browser would interpolate, which dulls the sound.
      track.source.start(0, Math.round(position * SAMPLE_RATE) / SAMPLE_RATE);
    }
    changeGain(musicTrack, musicGain);
  };
  const stopModEffects = () => {
    modEffects.forEach(fadeOut);
    modEffects.clear();
  };
  /** Opens the output, or brings it back after the browser has suspended or closed it. */
  const connect = () => {
    if (!hasAudio || !isAllowed) return;
    if (!output || output.audio.state === "closed") {
      pauseMusic();
      const audio = new AudioContext({ sampleRate: SAMPLE_RATE });
      audio.onstatechange = updateMusic;
      // A context whose device has failed cannot be resumed.
      audio.addEventListener("error", () => audio.close().catch(() => {}));
      output = { audio, input: makeSoftClipper(audio) };
    }
    if (output.audio.state !== "running") output.audio.resume().catch(() => {});
    updateMusic();
  };
  const allow = () => {
    isAllowed = true;
    connect();
  };
  for (const gesture of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(gesture, allow, true);
  document.addEventListener("visibilitychange", () => (document.hidden ? stopModEffects() : connect()));
  document.addEventListener("visibilitychange", updateMusic);
  setInterval(() => output && output.audio.state !== "running" && !document.hidden && connect(), 1000);

  return {
    stopModEffects,
    /** @type {(bytes: Bytes, gain: number, isFromMod: boolean) => void} */
    play(bytes, gain, isFromMod) {
      if (output?.audio.state !== "running" || document.hidden) return;
      const track = makeTrack(output.input, { buffer: audioBufferOf(bytes) }, gain);
      if (isFromMod) modEffects.add(track);
      track.source.onended = () => modEffects.delete(track);
      track.source.start();
    },
    /** @type {(bytes: Bytes, loopStart: number | null) => void} */
    setMusic(bytes, loopStart) {
      pauseMusic();
      music = hasAudio && loopStart !== null ? { buffer: audioBufferOf(bytes), loopStart: loopStart / SAMPLE_RATE, position: 0 } : undefined;
      connect();
    },
    /** @param {number} gain */
    setMusicGain(gain) {
      musicGain = gain;
      updateMusic();
    },
  };
}
