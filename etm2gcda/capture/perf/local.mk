libetm2gcda_a_SOURCES += \
  %D%/aux-data.c %D%/aux-data.h \
  %D%/clock.c %D%/clock.h \
  %D%/disambiguate.c %D%/disambiguate.h \
  %D%/event-names.c %D%/event-names.h \
  %D%/events.c %D%/events.h \
  %D%/files.c %D%/files.h \
  %D%/folder.c %D%/folder.h \
  %D%/format.h \
  %D%/header.c %D%/header.h \
  %D%/kernel.c %D%/kernel.h \
  %D%/layouts.c %D%/layouts.h \
  %D%/moved-text.c %D%/moved-text.h \
  %D%/perf.c %D%/perf.h \
  %D%/records.c %D%/records.h \
  %D%/samples.c %D%/samples.h \
  %D%/store.c %D%/store.h \
  %D%/streams.c %D%/streams.h \
  %D%/tasks.c %D%/tasks.h \
  %D%/timeline.c %D%/timeline.h \
  %D%/units.c %D%/units.h \
  %D%/views.c %D%/views.h
