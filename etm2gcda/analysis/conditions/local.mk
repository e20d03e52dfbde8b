libetm2gcda_a_SOURCES += \
  %D%/conditions.c %D%/conditions.h \
  %D%/decision.c %D%/decision.h \
  %D%/expressions.c %D%/expressions.h \
  %D%/implicit-branches.c %D%/implicit-branches.h \
  %D%/outcomes.c %D%/outcomes.h \
  %D%/placed-code.c %D%/placed-code.h \
  %D%/recognise.c %D%/recognise.h \
  %D%/short-circuit.c %D%/short-circuit.h \
  %D%/true-exit.c %D%/true-exit.h \
  %D%/watch.c %D%/watch.h
