# The parts of the emulator that need no QEMU, for tools and tests to link.
check_LIBRARIES = testsuite/libemulator.a
EMULATOR_ENCODER = %D%/encoder.c %D%/encoder.h %D%/encoder-config.c \
  %D%/byte-sink.h %D%/etm3-packets.c %D%/etm3-packets.h %D%/etm3-unit.c \
  %D%/etm4-packets.c %D%/etm4-packets.h %D%/etm4-unit.c %D%/mtb-unit.c \
  %D%/unit.h %D%/util.c %D%/util.h
testsuite_libemulator_a_SOURCES = $(EMULATOR_ENCODER) %D%/framer.c \
  %D%/framer.h %D%/random-code.c %D%/random-code.h %D%/random-run.c \
  %D%/random-run.h

# QEMU loads the plugin, so it is built without the user's CFLAGS, which may
# ask for a sanitizer.
EMULATOR_PLUGIN = $(EMULATOR_ENCODER) %D%/block.h %D%/classify.c \
  %D%/classify.h %D%/guest.c %D%/guest.h %D%/interrupts.c %D%/interrupts.h \
  %D%/plugin.c %D%/qemu-api.h %D%/tracer.c %D%/tracer.h %D%/truth.c \
  %D%/truth.h %D%/cpu.c %D%/cpu.h %D%/sampler.c %D%/sampler.h
check_DATA += testsuite/bin/etm-plugin.so
CLEANFILES += testsuite/bin/etm-plugin.so
testsuite/bin/etm-plugin.so: $(EMULATOR_PLUGIN) config.h
	$(AM_V_CCLD)$(MKDIR_P) $(@D) \
	  && $(CC) -I. $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) -O2 -g -flto \
	  -fno-sanitize=all -fPIC -fvisibility=hidden -shared -o $@ \
	  $$(printf '$(srcdir)/%s\n' $(EMULATOR_PLUGIN) | grep '\.c$$') \
	  $(LIBELF_LIBS)

check_PROGRAMS += testsuite/bin/opencsd-counts
testsuite_bin_opencsd_counts_SOURCES = %D%/opencsd-counts.c
testsuite_bin_opencsd_counts_LDADD = testsuite/libemulator.a $(OPENCSD_LIBS)

check_PROGRAMS += testsuite/bin/wrap-trace
testsuite_bin_wrap_trace_SOURCES = %D%/wrap-trace.c
testsuite_bin_wrap_trace_LDADD = testsuite/libemulator.a
