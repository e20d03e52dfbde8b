libetm2gcda_a_SOURCES += \
  %D%/outcomes.c %D%/outcomes.h \
  %D%/profile-use.c
