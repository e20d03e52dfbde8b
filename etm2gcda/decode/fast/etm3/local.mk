libetm2gcda_a_SOURCES += \
  %D%/flow.c %D%/flow.h \
  %D%/guess.h \
  %D%/packet.c %D%/packet.h \
  %D%/segment.c \
  %D%/survey.c %D%/survey.h \
  %D%/survey-avx2.c
