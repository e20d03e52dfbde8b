libetm2gcda_a_SOURCES += \
  %D%/address-map.c %D%/address-map.h \
  %D%/address-zero.c %D%/address-zero.h \
  %D%/checksum.c %D%/checksum.h \
  %D%/compiler.c %D%/compiler.h \
  %D%/debug-file.c %D%/debug-file.h \
  %D%/debug-search.c %D%/debug-search.h \
  %D%/debug-sections.c %D%/debug-sections.h \
  %D%/die.c %D%/die.h \
  %D%/die-address.c %D%/die-address.h \
  %D%/discriminator.c %D%/discriminator.h \
  %D%/dwarf-handles.c %D%/dwarf-handles.h \
  %D%/dwarf-image.c %D%/dwarf-image.h \
  %D%/dwarf-reader.c %D%/dwarf-reader.h \
  %D%/folding.c %D%/folding.h \
  %D%/libdwarf-request.h \
  %D%/library-functions.c %D%/library-functions.h \
  %D%/line-opcodes.c %D%/line-opcodes.h \
  %D%/line-table.c %D%/line-table.h \
  %D%/live-code.c %D%/live-code.h \
  %D%/names.c %D%/names.h \
  %D%/optimisation.c %D%/optimisation.h \
  %D%/options.h \
  %D%/origin.c %D%/origin.h \
  %D%/scope-tree.c %D%/scope-tree.h \
  %D%/source.c %D%/source.h \
  %D%/unit.c %D%/unit.h \
  %D%/unit-header.c %D%/unit-header.h \
  %D%/unit-list.c %D%/unit-list.h

include %D%/syntax/local.mk
