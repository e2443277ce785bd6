#!/usr/bin/env bash
# Makes the videos in this folder with ffmpeg 5.1: 8 s of test card at 5 frames a second, and 14 s of silence.
set -euo pipefail
cd "$(dirname "$0")"

make() { ffmpeg -v error -y "$@"; }
picture=(-f lavfi -i testsrc=s=64x48:r=5:d=8)
sound=(-f lavfi -i anullsrc=r=8000:cl=mono:d=14)
h264=(-c:v libx264 -pix_fmt yuv420p -g 100 -sc_threshold 0 -crf 40)
index_first=(-movflags +faststart)

make "${picture[@]}" "${sound[@]}" "${h264[@]}" -c:a aac -b:a 8k "${index_first[@]}" long_sound.mp4
make "${picture[@]}" "${sound[@]}" -c:v libvpx -b:v 5k -c:a libopus -b:a 6k -live 1 live.webm
make "${picture[@]}" "${sound[@]}" -c:v mpeg4 -q:v 31 -g 100 -c:a libmp3lame -b:a 8k long_sound.avi
make "${picture[@]}" -c:v mpeg4 -q:v 31 -g 100 -f avi - >piped.avi
make "${picture[@]}" -vf "select='lt(t,2)+not(mod(n,10))'" -vsync vfr "${h264[@]}" "${index_first[@]}" uneven.mp4
make -i long_sound.mp4 -c copy long_sound.mkv
make -i long_sound.mp4 -c copy -movflags empty_moov -frag_duration 1000000 fragments.mp4
make -i long_sound.mp4 -an -c copy -output_ts_offset 20 late_start.mkv
make -i long_sound.mp4 -an -c copy -metadata:s:v rotate=90 "${index_first[@]}" turned.mov
make -ss 5 -i long_sound.mp4 -an -c copy "${index_first[@]}" trimmed.mp4
make -ss 3 -t 2 -i long_sound.mp4 -c copy trimmed_twice.mov
make -ss 1.5 -i uneven.mp4 -c copy "${index_first[@]}" uneven_trimmed.mp4
