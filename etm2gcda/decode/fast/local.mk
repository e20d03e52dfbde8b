libetm2gcda_a_SOURCES += \
  %D%/advance.c %D%/advance.h \
  %D%/atoms.c %D%/atoms.h \
  %D%/batch.c %D%/batch.h \
  %D%/calibrate.c %D%/calibrate.h \
  %D%/context.c %D%/context.h \
  %D%/dialect.c %D%/dialect.h \
  %D%/engine.c \
  %D%/export.c %D%/export.h \
  %D%/graph.c %D%/graph.h \
  %D%/job.c %D%/job.h \
  %D%/path-loop.c %D%/path-loop.h \
  %D%/pool.c %D%/pool.h \
  %D%/return-stack.h \
  %D%/stack-loop.c %D%/stack-loop.h \
  %D%/survey.h \
  %D%/tables.c %D%/tables.h \
  %D%/vector.h \
  %D%/walk.c %D%/walk.h \
  %D%/walker.h

include %D%/etm3/local.mk
include %D%/etm4/local.mk
