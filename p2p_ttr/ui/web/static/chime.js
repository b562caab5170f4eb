// Two notes when the table calls for this player.

const NOTES = [659.3, 880];

/** @type {AudioContext | null} */
let audio = null;

/** A browser lets a page sound only once it has been touched. */
export function unlockSound() {
  for (const kind of ["pointerup", "keyup"]) {
    document.addEventListener(kind, () => {
      if (isMuted() || !document.querySelector("#table, #lobby")) return;
      audio ??= new AudioContext();
      if (audio.state === "suspended") audio.resume();
    });
  }
}

const isMuted = () => document.documentElement.dataset.sound === "off";

export function chime() {
  if (audio?.state !== "running" || isMuted()) return;
  for (const [place, frequency] of NOTES.entries()) {
    const start = audio.currentTime + place * 0.13;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.55);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}
