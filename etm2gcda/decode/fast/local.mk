libetm2gcda_a_SOURCES += \
  %D%/engine.c \
  %D%/graph.c %D%/graph.h \
  %D%/infer-config.c %D%/infer-config.h \
  %D%/job.c %D%/job.h \
  %D%/pool.c %D%/pool.h \
  %D%/tables.c %D%/tables.h

include %D%/etm4/local.mk
