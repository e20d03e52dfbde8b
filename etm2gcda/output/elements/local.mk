libetm2gcda_a_SOURCES += \
  %D%/elements.c %D%/elements.h \
  %D%/fields.c %D%/fields.h \
  %D%/places.c %D%/places.h
