libetm2gcda_a_SOURCES += \
  %D%/packet.c %D%/packet.h \
  %D%/sampler.c %D%/sampler.h
