libetm2gcda_a_SOURCES += \
  %D%/line-map.c %D%/line-map.h \
  %D%/pmu-records.c %D%/pmu-records.h \
  %D%/trace-profile.c
