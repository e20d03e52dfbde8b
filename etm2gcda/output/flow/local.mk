libetm2gcda_a_SOURCES += %D%/evaluate.c %D%/evaluate.h %D%/flow.c %D%/flow.h \
  %D%/flow-image.c %D%/flow-image.h %D%/jump-table.c %D%/landing-pads.c \
  %D%/landing-pads.h %D%/sweep.c %D%/sweep.h
