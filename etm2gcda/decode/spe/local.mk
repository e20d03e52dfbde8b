libetm2gcda_a_SOURCES += \
  %D%/engine.c \
  %D%/record.c %D%/record.h
