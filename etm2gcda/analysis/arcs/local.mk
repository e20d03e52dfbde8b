libetm2gcda_a_SOURCES += \
  %D%/alignment.c %D%/alignment.h \
  %D%/arc-counts.c %D%/arc-counts.h \
  %D%/call-targets.c %D%/call-targets.h \
  %D%/carry.c %D%/carry.h \
  %D%/circulation.c %D%/circulation.h \
  %D%/code-events.c %D%/code-events.h \
  %D%/counted-loops.c %D%/counted-loops.h \
  %D%/dump.c %D%/dump.h \
  %D%/dump-statement.c %D%/dump-statement.h \
  %D%/dump-words.h \
  %D%/expansion.c %D%/expansion.h \
  %D%/identify.c %D%/identify.h \
  %D%/induction.c %D%/induction.h \
  %D%/moves.c %D%/moves.h \
  %D%/results.c %D%/results.h \
  %D%/side-build.c %D%/side-build.h \
  %D%/side-graph.c %D%/side-graph.h \
  %D%/survey.c %D%/survey.h \
  %D%/tally.c %D%/tally.h \
  %D%/unseen-arcs.c %D%/unseen-arcs.h \
  %D%/unseen-paths.c %D%/unseen-paths.h \
  %D%/costs.h
