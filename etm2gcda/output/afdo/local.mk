libetm2gcda_a_SOURCES += \
  %D%/afdo.c \
  %D%/lines.c %D%/lines.h \
  %D%/llvm.c \
  %D%/reshape.c %D%/reshape.h
