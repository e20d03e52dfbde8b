libetm2gcda_a_SOURCES += \
  %D%/bare.c %D%/bare.h \
  %D%/candidate.c %D%/candidate.h \
  %D%/detect.c %D%/detect.h \
  %D%/frames.c %D%/frames.h \
  %D%/oflow.c %D%/oflow.h \
  %D%/realign.c %D%/realign.h \
  %D%/tpiu.c %D%/tpiu.h \
  %D%/unwrap.c %D%/unwrap.h \
  %D%/unwrapper.h
