/* global AudioWorkletProcessor, registerProcessor, sampleRate */
/** Posts the microphone's sound as 16-bit samples at 16 kHz, 40 ms at a time. */
class Microphone extends AudioWorkletProcessor {
  samples = new Int16Array(640);
  filled = 0;
  sum = 0;
  count = 0;
  owed = 0;

  process([[input = []] = []]) {
    for (const sample of input) {
      this.sum += sample;
      this.count++;
      if ((this.owed += 16_000) < sampleRate) continue;
      const mean = Math.max(-1, Math.min(1, this.sum / this.count));
      this.sum = this.count = 0;
      for (; this.owed >= sampleRate; this.owed -= sampleRate) {
        this.samples[this.filled++] = mean * 32_767;
        if (this.filled < this.samples.length) continue;
        this.port.postMessage(this.samples.buffer);
        this.filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("microphone", Microphone);
