libetm2gcda_a_SOURCES += \
  %D%/devices.c %D%/devices.h \
  %D%/ini-file.c %D%/ini-file.h \
  %D%/memory.c %D%/memory.h \
  %D%/snapshot.c
