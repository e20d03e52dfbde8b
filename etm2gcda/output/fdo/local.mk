libetm2gcda_a_SOURCES += %D%/address-text.c %D%/afdo.c %D%/code-map.c \
  %D%/code-map.h %D%/collect.c %D%/collect.h %D%/discriminator.c \
  %D%/discriminator.h %D%/lines.c %D%/lines.h %D%/llvm.c %D%/namesakes.c \
  %D%/namesakes.h %D%/per-image.c %D%/per-image.h %D%/points.c %D%/points.h \
  %D%/region.c %D%/region.h \
  %D%/reshape.c %D%/reshape.h %D%/markers.c %D%/markers.h %D%/structors.c %D%/structors.h %D%/tree.c \
  %D%/tree.h %D%/vector-factor.c %D%/vector-factor.h
