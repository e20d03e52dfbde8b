libetm2gcda_a_SOURCES += %D%/source.h
