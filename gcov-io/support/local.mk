libgcov_io_a_SOURCES += \
  %D%/clock.h \
  %D%/cursor.c %D%/cursor.h \
  %D%/decompress.c %D%/decompress.h \
  %D%/diag.c %D%/diag.h \
  %D%/heap.h \
  %D%/json.c %D%/json.h \
  %D%/maps.h \
  %D%/pair-map.c %D%/pair-map.h \
  %D%/paths.c %D%/paths.h \
  %D%/phrase.c %D%/phrase.h \
  %D%/string-table.c %D%/string-table.h \
  %D%/vec.c %D%/vec.h \
  %D%/whole-file.c %D%/whole-file.h \
  %D%/xalloc.c %D%/xalloc.h
