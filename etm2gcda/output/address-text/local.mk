libetm2gcda_a_SOURCES += \
  %D%/address-text.c
