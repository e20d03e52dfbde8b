libetm2gcda_a_SOURCES += \
  %D%/match-report.c %D%/match-report.h \
  %D%/notes.c
