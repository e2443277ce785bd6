"""Reads lines of text, and writes each as a WAV file after its length in four bytes."""

import io
import os
import sys
import wave


def main() -> None:
    from piper import PiperVoice

    os.nice(5)
    voice = PiperVoice.load(sys.argv[1])
    for line in sys.stdin.buffer:
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            voice.synthesize_wav(line.decode(), file)
        sys.stdout.buffer.write(len(sound.getvalue()).to_bytes(4, "big") + sound.getvalue())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
