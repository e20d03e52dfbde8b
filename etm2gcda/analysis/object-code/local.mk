libetm2gcda_a_SOURCES += \
  %D%/object-code.c %D%/object-code.h \
  %D%/routines.c %D%/routines.h
