libetm2gcda_a_SOURCES += \
  %D%/afdo.c \
  %D%/llvm.c
