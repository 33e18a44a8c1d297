// Plays and records as the device orders. Every time that it reports is by the audio's own clock.

const RAW = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };
const ECHO_S = 0.15; // For a sound to die away in the room, and pass through the microphone.
const STALL_MS = 1500; // An audio clock that stood still for so long has lost sound, with no gap to show for it.
const ASKING_MS = 1500; // After this long, the browser must be asking for permission.

// Chromium's "default" moves to another microphone when one is pulled out, so the real one behind it is taken.
async function streamFrom(device) {
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { ...RAW, deviceId: device ? { exact: device } : undefined },
  });
  const { deviceId, groupId } = stream.getAudioTracks()[0].getSettings();
  if (deviceId !== "default") return stream;
  const isBehind = (one) =>
    one.kind === "audioinput" &&
    one.groupId === groupId &&
    !["default", "communications"].includes(one.deviceId);
  const real = (await navigator.mediaDevices.enumerateDevices()).find(isBehind);
  if (!real) return stream;
  stream.getTracks().forEach((track) => track.stop());
  return streamFrom(real.deviceId);
}

export class Sound {
  #link;
  #onChange;
  #context;
  #worklet;
  #opening = null;
  #stream = null;
  #playing = null;
  #take = null;
  #waiting = [];
  isAsking = false;

  constructor(link, onChange) {
    [this.#link, this.#onChange] = [link, onChange];
    this.#start();
  }

  get isAwake() {
    return this.#context.state === "running";
  }

  get isWanted() {
    return this.#waiting.length > 0;
  }

  // Browsers start sound only from a tap or a key, and Safari only in the handler itself.
  wake() {
    if (this.isAwake) return;
    // After a phone call, Safari's old context may never run again.
    if (this.#context.state === "interrupted") {
      this.#context.close();
      this.#start();
    }
    this.#context.resume();
  }

  async play(order) {
    if (order?.id === this.#playing?.id) return;
    this.#playing?.source?.stop();
    const playing = (this.#playing = order && { id: order.id });
    if (!playing) return;
    await this.#awake();
    const bytes = Uint8Array.from(atob(order.wav), (letter) => letter.charCodeAt(0));
    const context = this.#context;
    const buffer = await context.decodeAudioData(bytes.buffer);
    if (playing !== this.#playing) return;
    const source = (playing.source = new AudioBufferSourceNode(context, { buffer }));
    const latency = (context.outputLatency || 0) + context.baseLatency + ECHO_S;
    const ended_s = context.currentTime + buffer.duration + latency;
    source.connect(context.destination);
    source.onended = () => {
      playing.source = null;
      setTimeout(() => this.#link.send("played", { order: playing.id, ended_s }), latency * 1000);
    };
    source.start();
  }

  async record(order) {
    if (order?.id === this.#take?.id) return;
    this.#close(this.#take);
    const take = (this.#take = order && { id: order.id });
    if (!take) return;
    try {
      await this.#awake();
      if (take !== this.#take) return; // Nothing would let go of a microphone that was opened now.
      const stream = await this.openMicrophone(order.device);
      await this.#worklet;
      if (take === this.#take) this.#capture(take, stream);
    } catch ({ name }) {
      this.#fail(take, ["NotAllowedError", "SecurityError"].includes(name) ? "refused" : "missing");
    }
  }

  mark(order) {
    if (order?.id === this.#take?.id) {
      this.#link.send("marked", { order: order.id, mark: order.mark, at_s: this.#context.currentTime });
    }
  }

  // It stays open between answers, since opening it is slow and may bring the question again. Nothing is sent then.
  // With a `device`, no other will do.
  async openMicrophone(device) {
    if (this.#stream?.getAudioTracks()[0].readyState === "live") return this.#stream;
    return (this.#opening ??= this.#ask(device).finally(() => (this.#opening = null)));
  }

  releaseMicrophone() {
    this.#stream?.getTracks().forEach((track) => track.stop());
    this.#stream = null;
  }

  #start() {
    this.#context = new AudioContext({ latencyHint: "playback" });
    this.#worklet = this.#context.audioWorklet.addModule("capture.js");
    this.#context.onstatechange = () => {
      if (this.isAwake) this.#waiting.splice(0).forEach((resolve) => resolve());
      if (!this.isAwake && this.#take?.node) this.#fail(this.#take);
      if (!this.isAwake && this.#playing?.source) this.#fail(this.#playing);
      this.#onChange();
    };
  }

  async #awake() {
    if (this.isAwake) return;
    const awake = new Promise((resolve) => this.#waiting.push(resolve));
    this.#onChange();
    await awake;
  }

  async #ask(device) {
    const setAsking = (isAsking) => {
      this.isAsking = isAsking;
      this.#onChange();
    };
    const timer = setTimeout(() => setAsking(true), ASKING_MS);
    try {
      // On an iPhone, the silent switch would otherwise mute the questions.
      if (navigator.audioSession) navigator.audioSession.type = "play-and-record";
      return (this.#stream = await streamFrom(device));
    } finally {
      clearTimeout(timer);
      setAsking(false);
    }
  }

  #capture(take, stream) {
    const [context, [track]] = [this.#context, stream.getAudioTracks()];
    const granted = track.getSettings();
    const flag = (value) => (value === undefined ? null : Boolean(value));
    this.#link.send("opened", {
      order: take.id,
      at_s: context.currentTime,
      rate_hz: Math.round(context.sampleRate),
      device: granted.deviceId ?? "",
      label: track.label.slice(0, 200),
      echo_cancellation: flag(granted.echoCancellation),
      noise_suppression: flag(granted.noiseSuppression),
      gain_control: flag(granted.autoGainControl),
    });
    track.onended = () => this.#fail(take, "missing");
    track.onmute = () => this.#fail(take);
    take.source = context.createMediaStreamSource(stream);
    take.node = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
    take.source.connect(take.node).connect(context.destination); // It is silent, but Safari runs no loose end.
    let lastAt;
    take.node.port.onmessage = ({ data: { pcm, firstFrame, madeAt } }) => {
      if (madeAt - lastAt > STALL_MS || track.muted || this.#link.isFull) return this.#fail(take);
      lastAt = madeAt;
      const text = btoa(String.fromCharCode(...new Uint8Array(pcm.buffer)));
      this.#link.send("block", { order: take.id, first_frame: firstFrame, pcm: text });
    };
  }

  #fail(order, why = "lost") {
    if (![this.#take, this.#playing].includes(order)) return;
    if (order === this.#take) {
      this.#close(order);
      this.releaseMicrophone();
    }
    this.#link.send("failed", { order: order.id, why });
  }

  #close(take) {
    if (!take?.node) return;
    take.node.port.onmessage = null;
    take.node.port.postMessage("stop");
    take.source.disconnect();
    take.node.disconnect();
    take.node = null;
  }
}
