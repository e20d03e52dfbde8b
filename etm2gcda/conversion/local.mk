libetm2gcda_a_SOURCES += \
  %D%/conversion.c %D%/conversion.h \
  %D%/images.c %D%/images.h \
  %D%/inputs.c %D%/inputs.h \
  %D%/loss.c %D%/loss.h \
  %D%/merge-lock.c %D%/merge-lock.h \
  %D%/outputs.c %D%/outputs.h \
  %D%/preflight.c %D%/preflight.h \
  %D%/stored-lines.c %D%/stored-lines.h \
  %D%/settings.h %D%/state.h
