// The click of a stone, made on the spot so that there is nothing to download.

/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} captures  A capture adds the rattle of the stones that are taken. */
export function click(captures) {
    // A browser allows sound only once the reader has touched the page.
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    for (const [delay, hertz] of captures ? [[0, 900], [0.12, 1700], [0.18, 2000]] : [[0, 900]]) {
        const start = audio.currentTime + delay;
        const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency: hertz }), new GainNode(audio, { gain: 0 })];
        volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.06);
        tone.connect(volume).connect(audio.destination);
        tone.start(start);
        tone.stop(start + 0.07);
    }
}
