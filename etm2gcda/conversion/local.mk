libetm2gcda_a_SOURCES += \
  %D%/conversion.c %D%/conversion.h \
  %D%/images.c %D%/images.h \
  %D%/inputs.c %D%/inputs.h \
  %D%/loss.c %D%/loss.h \
  %D%/settings.h
