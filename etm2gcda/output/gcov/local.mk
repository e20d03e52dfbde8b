libetm2gcda_a_SOURCES += \
  %D%/conditions.c %D%/conditions.h \
  %D%/encode.c %D%/encode.h \
  %D%/folder.c %D%/folder.h \
  %D%/gcov.c \
  %D%/model.c %D%/model.h \
  %D%/lcov-fixups.c %D%/lcov-fixups.h
