// Two notes when the table calls for this player.

const NOTES = [659.3, 880];

/** @type {AudioContext | null} */
let audio = null;

/** The first one can hold up the page for 150 ms, which must not fall into a drag or a move. */
function prepareSound() {
  if (audio || isMuted() || !document.querySelector("#table, #lobby")) return;
  requestAnimationFrame(() =>
    setTimeout(() => {
      audio ??= new AudioContext();
    }),
  );
}

/** A browser lets a page sound only once it has been touched. */
export function unlockSound() {
  document.addEventListener("updated", prepareSound);
  for (const kind of ["pointerup", "keyup"]) {
    document.addEventListener(kind, () => {
      if (audio?.state === "suspended" && !isMuted()) audio.resume();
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
