libetm2gcda_a_SOURCES += \
  %D%/candidates.c %D%/candidates.h \
  %D%/match-report.c %D%/match-report.h \
  %D%/notes.c \
  %D%/notes-owner.c %D%/notes-owner.h
