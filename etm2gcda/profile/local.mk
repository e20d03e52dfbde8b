libetm2gcda_a_SOURCES += %D%/profile.c %D%/profile.h
