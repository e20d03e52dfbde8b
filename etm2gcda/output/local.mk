libetm2gcda_a_SOURCES += \
  %D%/counts.c \
  %D%/gcc-version.c %D%/gcc-version.h \
  %D%/images-with-dwarf.c %D%/images-with-dwarf.h \
  %D%/object-model.c %D%/object-model.h \
  %D%/output.c %D%/output.h \
  %D%/overwrite.c %D%/overwrite.h \
  %D%/per-image.c %D%/per-image.h \
  %D%/staging.c %D%/staging.h \
  %D%/stats.c

include %D%/address-text/local.mk
include %D%/afdo/local.mk
include %D%/elements/local.mk
include %D%/gcov/local.mk
include %D%/html/local.mk
include %D%/notes/local.mk
include %D%/profile-use/local.mk
include %D%/order/local.mk
include %D%/trace-profile/local.mk
