# shellcheck shell=bash
# shellcheck disable=SC2034 # run.sh reads the variables.
# The programs of run.sh, and their inputs.  All come from Debian packages.

PROGRAMS=(png-decode jpeg-decode png-encode jpeg-encode truetype lexer
  resize vorbis json)
# These take minutes to compile, and run only when named.  They need
# duktape-dev and nlohmann-json3-dev.
SLOW=(javascript nlohmann)

ICONS=/usr/share/icons/Adwaita/512x512/devices
FONTS=/usr/share/fonts/truetype/dejavu
SOUNDS=/usr/share/sounds/freedesktop/stereo
CODES=/usr/share/iso-codes/json

# describe_program NAME: set its source and flags, its arguments for training
# and for measuring, and whether its result depends on how the compiler
# contracts floating-point operations.
describe_program() {
  local file=$1.c
  flags=() rounds_floats=
  case $1 in
    png-decode)
      file=decode.c flags=(-DSTBI_ONLY_PNG)
      train=("$ICONS/camera-web.png") measure=("$ICONS/audio-headset.png")
      ;;
    jpeg-decode)
      file=decode.c flags=(-DSTBI_ONLY_JPEG)
      train=(camera-web.jpg) measure=(audio-headset.jpg)
      ;;
    png-encode)
      file=encode.c train=(camera-web.raw) measure=(audio-headset.raw)
      ;;
    jpeg-encode)
      file=encode.c flags=(-DJPEG) rounds_floats=yes
      train=(camera-web.raw) measure=(audio-headset.raw)
      ;;
    resize)
      train=(camera-web.raw) measure=(audio-headset.raw) rounds_floats=yes
      ;;
    truetype)
      train=("$FONTS/DejaVuSans.ttf") measure=("$FONTS/DejaVuSerif.ttf")
      rounds_floats=yes
      ;;
    lexer) train=(include/stb/stb.h) measure=(include/stb/stb_vorbis.h) ;;
    vorbis)
      train=("$SOUNDS/complete.oga") measure=("$SOUNDS/trash-empty.oga")
      rounds_floats=yes
      ;;
    json)
      file=json.cc flags=(-Wno-deprecated-declarations)
      train=("$CODES/iso_3166-2.json") measure=("$CODES/iso_639-3.json")
      ;;
    javascript)
      file=../../programs/javascript.c train=(1 300) measure=(2 300)
      flags=(-I/usr/share/duktape -include duktape.c)
      ;;
    nlohmann)
      file=../../programs/json.cc train=(1 300) measure=(2 300)
      flags=(-idirafter /usr/include)
      ;;
    *) die "no program '$1'; there are: ${PROGRAMS[*]} ${SLOW[*]}" ;;
  esac
  source=$HERE/programs/$file
}

# Check for the packages, and make the pictures in the current folder.
prepare_inputs() {
  local pair icon
  for pair in libstb-dev:/usr/include/stb rapidjson-dev:/usr/include/rapidjson \
    "adwaita-icon-theme:$ICONS" "fonts-dejavu-core:$FONTS" \
    "sound-theme-freedesktop:$SOUNDS" "iso-codes:$CODES" \
    autofdo:/usr/bin/create_gcov; do
    [ -e "${pair#*:}" ] || die "install the package ${pair%%:*}"
  done
  [ ! -f audio-headset.jpg ] || return 0

  # A cross compiler must not see the rest of /usr/include.
  mkdir -p include
  ln -sf -t include /usr/include/stb /usr/include/rapidjson
  cc -Iinclude -o decode "$HERE/programs/decode.c" -lm
  cc -Iinclude -DJPEG -o encode "$HERE/programs/encode.c" -lm
  for icon in camera-web audio-headset; do
    ./decode "$ICONS/$icon.png" > "$icon.raw"
    ./encode "$icon.raw" > "$icon.jpg"
  done
}
