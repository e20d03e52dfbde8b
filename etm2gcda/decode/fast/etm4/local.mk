libetm2gcda_a_SOURCES += \
  %D%/advance.c %D%/advance.h \
  %D%/context.c %D%/context.h \
  %D%/packet.c %D%/packet.h \
  %D%/packet-loop.c %D%/packet-loop.h \
  %D%/path-cache.c %D%/path-cache.h \
  %D%/walk.c %D%/walk.h \
  %D%/walker.h
