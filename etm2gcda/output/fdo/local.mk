libetm2gcda_a_SOURCES += %D%/address-text.c %D%/afdo.c %D%/code-map.c \
  %D%/code-map.h %D%/collect.c %D%/collect.h %D%/discriminator.c \
  %D%/discriminator.h %D%/hoisting.c %D%/hoisting.h %D%/labels.c %D%/labels.h \
  %D%/lines.c %D%/lines.h %D%/llvm.c %D%/markers.c %D%/markers.h \
  %D%/namesakes.c %D%/namesakes.h %D%/per-image.c %D%/per-image.h \
  %D%/points.c %D%/points.h %D%/region.c %D%/region.h %D%/reshape.c \
  %D%/reshape.h %D%/structors.c %D%/structors.h %D%/tally.c %D%/tally.h \
  %D%/tree.c %D%/tree.h %D%/vector-factor.c %D%/vector-factor.h
