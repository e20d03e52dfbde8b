libetm2gcda_a_SOURCES += \
  %D%/branches.c %D%/branches.h \
  %D%/debug.c %D%/debug.h \
  %D%/layout.c %D%/layout.h \
  %D%/linker.c %D%/linker.h \
  %D%/relocatable.c %D%/relocatable.h
