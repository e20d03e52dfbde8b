libetm2gcda_a_SOURCES += \
  %D%/advance.c %D%/advance.h \
  %D%/arrivals.c %D%/arrivals.h \
  %D%/atoms.c %D%/atoms.h \
  %D%/batch.c %D%/batch.h \
  %D%/cache-memory.c %D%/cache-memory.h \
  %D%/calibrate.c %D%/calibrate.h \
  %D%/chunk-loop.c %D%/chunk-loop.h \
  %D%/chunks.c %D%/chunks.h \
  %D%/context.c %D%/context.h \
  %D%/dialect.c %D%/dialect.h \
  %D%/engine.c \
  %D%/export.c %D%/export.h \
  %D%/graph.c %D%/graph.h \
  %D%/infer-patches.c %D%/infer-patches.h \
  %D%/job.c %D%/job.h \
  %D%/lesson.c %D%/lesson.h \
  %D%/patching.c %D%/patching.h \
  %D%/path-loop.c %D%/path-loop.h \
  %D%/pool.c %D%/pool.h \
  %D%/return-stack.h \
  %D%/stack-loop.c %D%/stack-loop.h \
  %D%/survey.h \
  %D%/sync-search.c %D%/sync-search.h \
  %D%/tables.c %D%/tables.h \
  %D%/vector.h \
  %D%/walk.c %D%/walk.h \
  %D%/walk-state.h \
  %D%/walker.c %D%/walker.h

include %D%/etm3/local.mk
include %D%/etm4/local.mk
