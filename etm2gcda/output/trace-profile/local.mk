libetm2gcda_a_SOURCES += etm2gcda/profile/load.h
