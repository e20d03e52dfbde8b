libetm2gcda_a_SOURCES += \
  %D%/line-map.c %D%/line-map.h \
  %D%/pmu-records.c %D%/pmu-records.h \
  %D%/trace-profile.c \
  etm2gcda/profile/load.c etm2gcda/profile/load.h \
  etm2gcda/profile/stored.c etm2gcda/profile/stored.h
