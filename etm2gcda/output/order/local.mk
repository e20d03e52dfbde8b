libetm2gcda_a_SOURCES += \
  %D%/order.c
