libetm2gcda_a_SOURCES += \
  %D%/decoder.c %D%/decoder.h \
  %D%/engines.h \
  %D%/trial.c %D%/trial.h \
  %D%/fast/calibrate.c %D%/fast/calibrate.h \
  %D%/fast/context.c %D%/fast/context.h \
  %D%/fast/engine.c \
  %D%/fast/flow.c %D%/fast/flow.h \
  %D%/fast/graph.c %D%/fast/graph.h \
  %D%/fast/job.c %D%/fast/job.h \
  %D%/fast/legs.c %D%/fast/legs.h \
  %D%/fast/packet.c %D%/fast/packet.h \
  %D%/fast/pool.c %D%/fast/pool.h \
  %D%/fast/run.c %D%/fast/run.h \
  %D%/fast/tables.c %D%/fast/tables.h \
  %D%/fast/walk.c %D%/fast/walk.h %D%/fast/walker.h
