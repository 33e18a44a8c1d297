// Runs on the audio thread. It hands over the microphone's sound in blocks, each with its place on the audio's clock.

const BLOCK_FRAMES = 4096;

registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    pcm = new Int16Array(BLOCK_FRAMES);
    filled = 0;
    next = null;
    isOpen = true;

    constructor() {
      super();
      this.port.onmessage = () => (this.isOpen = false);
    }

    process([[samples]]) {
      // With no input, or after a jump of the clock, the next block does not join on to the last: a gap.
      if (!samples) this.next = null;
      else {
        // Chromium can report the same frame twice, and then catch up.
        if (this.next === null || currentFrame > this.next) [this.next, this.filled] = [currentFrame, 0];
        for (const sample of samples) {
          this.pcm[this.filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
          this.next++;
          if (this.filled < BLOCK_FRAMES) continue;
          this.port.postMessage({ pcm: this.pcm, firstFrame: this.next - BLOCK_FRAMES, madeAt: Date.now() });
          this.filled = 0;
        }
      }
      return this.isOpen;
    }
  },
);
