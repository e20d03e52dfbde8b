libetm2gcda_a_SOURCES += %D%/flow.h
