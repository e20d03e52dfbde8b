libetm2gcda_a_SOURCES += \
  %D%/estimates.c %D%/estimates.h \
  %D%/events.c %D%/events.h \
  %D%/flow.c %D%/flow.h \
  %D%/laplacian.c %D%/laplacian.h \
  %D%/smooth.c %D%/smooth.h \
  %D%/weights.c %D%/weights.h
