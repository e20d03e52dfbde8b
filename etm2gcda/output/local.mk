libetm2gcda_a_SOURCES += \
  %D%/output.h \
  %D%/staging.c %D%/staging.h
