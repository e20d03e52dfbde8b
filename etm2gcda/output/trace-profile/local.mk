libetm2gcda_a_SOURCES += \
  %D%/pmu-records.c %D%/pmu-records.h \
  %D%/trace-profile.c
