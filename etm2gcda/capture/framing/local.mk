libetm2gcda_a_SOURCES += \
  %D%/detect.c %D%/detect.h \
  %D%/frames.c %D%/frames.h \
  %D%/oflow.c %D%/oflow.h \
  %D%/tpiu.c %D%/tpiu.h \
  %D%/unwrap.c %D%/unwrap.h \
  %D%/unwrapper.h
