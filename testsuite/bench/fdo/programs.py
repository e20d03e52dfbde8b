"""The benchmark's programs and their inputs.  All come from Debian's packages.

In a path, "{NAME}" is the folder of the source package NAME, and "{inputs}" is
the folder that inputs.py fills.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Program:
    name: str
    # The files to compile, as patterns.  One without a folder is in programs/.
    sources: str
    # The arguments of the run that is traced, and of the run that is measured.
    train: str
    measure: str
    flags: str = ""
    # The base names of files that match SOURCES and are not compiled.
    omit: str = ""
    # The headers that the package's own build would generate, with their text.
    headers: dict[str, str] = field(default_factory=dict)
    # Its output depends on how the compiler contracts floating-point operations.
    rounds_floats: bool = False


ICONS = "/usr/share/icons/Adwaita/512x512/devices"
FONTS = "/usr/share/fonts/truetype/dejavu"
SOUNDS = "/usr/share/sounds/freedesktop/stereo"
JSON = "/usr/share/iso-codes/json"
XML = "/usr/share/xml/iso-codes"

PICTURES = "{inputs}/camera-web.raw", "{inputs}/audio-headset.raw"
TEXTS = "{lua5.4}/src/lvm.c {lua5.4}/doc/contents.html", "{zlib}/deflate.c {zlib}/ChangeLog"
XML_FILES = (f"{XML}/iso_639-2.xml {XML}/iso_3166-1.xml {XML}/iso_4217.xml "
             "{tinyxml2}/resources/dream.xml", f"{XML}/iso_639-3.xml")
JSON_FILES = f"{JSON}/iso_3166-1.json {JSON}/iso_15924.json", f"{JSON}/iso_639-2.json " \
    f"{JSON}/iso_4217.json {JSON}/iso_639-5.json {JSON}/iso_3166-3.json"
TCC = "-nostdinc -I{tcc}/include -I/usr/aarch64-linux-gnu/include -c -o /proc/self/fd/1 "

# The rules of --afdo and --profile-use were worked out on these.
TUNING = [
    Program("png-decode", "decode.c", f"{ICONS}/camera-web.png", f"{ICONS}/audio-headset.png",
            "-DSTBI_ONLY_PNG"),
    Program("jpeg-decode", "decode.c", "{inputs}/camera-web.jpg", "{inputs}/audio-headset.jpg",
            "-DSTBI_ONLY_JPEG"),
    Program("png-encode", "encode.c", *PICTURES),
    Program("jpeg-encode", "encode.c", *PICTURES, "-DJPEG", rounds_floats=True),
    Program("truetype", "truetype.c", f"{FONTS}/DejaVuSans.ttf", f"{FONTS}/DejaVuSerif.ttf",
            rounds_floats=True),
    Program("lexer", "lexer.c", "/usr/include/stb/stb.h", "/usr/include/stb/stb_vorbis.h"),
    Program("resize", "resize.c", *PICTURES, rounds_floats=True),
    Program("vorbis", "vorbis.c", f"{SOUNDS}/complete.oga", f"{SOUNDS}/trash-empty.oga",
            rounds_floats=True),
    Program("rapidjson", "json.cc", f"{JSON}/iso_3166-2.json", f"{JSON}/iso_639-3.json"),
    Program("lua", "{lua5.4}/src/*.c", "{inputs}/work.lua 1", "{inputs}/work.lua 2",
            "-Dluai_makeseed(L)=0 -Dl_randomizePivot()=0", omit="luac.c"),
    Program("tcc", "{tcc}/tcc.c {tcc}/libtcc.c {tcc}/tccpp.c {tcc}/tccgen.c {tcc}/tccelf.c "
            "{tcc}/tccrun.c {tcc}/arm64-gen.c {tcc}/arm64-link.c {tcc}/tccasm.c "
            "{tcc}/arm-asm.c",
            TCC + "{lua5.4}/src/lvm.c", TCC + "{lua5.4}/src/lparser.c",
            "-DONE_SOURCE=0 -DTCC_TARGET_ARM64 -DCONFIG_TCC_STATIC -fno-strict-aliasing",
            headers={"config.h": '#define TCC_VERSION "0.9.27"\n'}),
    Program("zlib", "compress.c {zlib}/*.c", *TEXTS, "-DZLIB -I{zlib}",
            omit="gzclose.c gzlib.c gzread.c gzwrite.c"),
    Program("bzip2", "compress.c {bzip2}/*.c", *TEXTS, "-DBZIP2 -I{bzip2}",
            omit="bzip2.c bzip2recover.c dlltest.c mk251.c spewG.c unzcrash.c"),
    Program("lz4", "compress.c {lz4}/lib/lz4.c {lz4}/lib/lz4hc.c", *TEXTS, "-DLZ4 -I{lz4}/lib"),
    Program("tinyxml2", "tinyxml2.cc {tinyxml2}/tinyxml2.cpp", *XML_FILES, "-I{tinyxml2}"),
]

# No rule, threshold or advised flag may be chosen by its effect on these.
APART = [
    Program("mujs", "{mujs}/*.c", "{inputs}/work.js 1", "{inputs}/work.js 2",
            omit="one.c pp.c"),
    Program("cmark", "markdown.c {cmark}/src/*.c", "{cmark}/changelog.txt {cmark}/README.md",
            "{cmark}/test/spec.txt", "-I{cmark}/src", omit="main.c",
            headers={"config.h": "#include <stdbool.h>\n#define CMARK_INLINE inline\n"
                                 "#define CMARK_ATTRIBUTE(list) __attribute__ (list)\n",
                     "cmark_export.h": "#define CMARK_EXPORT\n",
                     "cmark_version.h": '#define CMARK_VERSION 0\n'
                                        '#define CMARK_VERSION_STRING "0"\n'}),
    Program("expat", "expat.c {expat}/expat/lib/*.c", *XML_FILES,
            "-I{expat}/expat/lib -DXML_POOR_ENTROPY -DXML_DTD -DXML_NS -DBYTEORDER=1234",
            omit="xmltok_impl.c xmltok_ns.c", headers={"expat_config.h": ""}),
    Program("libyaml", "yaml.c {libyaml}/src/*.c", *JSON_FILES,
            "-I{libyaml}/include -DHAVE_CONFIG_H",
            headers={"config.h": '#define YAML_VERSION_STRING "0"\n' + "".join(
                f"#define YAML_VERSION_{part} 0\n" for part in ("MAJOR", "MINOR", "PATCH"))}),
    Program("gsm", "gsm.c {libgsm}/src/*.c", "{inputs}/complete.pcm", "{inputs}/trash-empty.pcm",
            "-I{libgsm}/inc -DSASR -DNeedFunctionPrototypes=1",
            omit="toast.c toast_alaw.c toast_audio.c toast_lin.c toast_ulaw.c"),
    Program("pugixml", "pugixml.cc {pugixml}/src/pugixml.cpp", *XML_FILES, "-I{pugixml}/src"),
    Program("jsoncpp", "jsoncpp.cc {libjsoncpp}/src/lib_json/*.cpp", *JSON_FILES,
            "-I{libjsoncpp}/include"),
]

BY_NAME = {program.name: program for program in TUNING + APART}

# The words that stand for several programs on the command line.
SETS = {
    "all": TUNING + APART,
    "tuning": TUNING,
    "apart": APART,
    "gate": [BY_NAME[name] for name in ("tinyxml2", "libyaml", "gsm")],
}
