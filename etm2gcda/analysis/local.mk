libetm2gcda_a_SOURCES += \
  %D%/address-pairs.c %D%/address-pairs.h \
  %D%/hot-functions.c %D%/hot-functions.h \
  %D%/image-with-dwarf.h \
  %D%/line-map.c %D%/line-map.h \
  %D%/path-filter.c %D%/path-filter.h

include %D%/afdo/local.mk
include %D%/arcs/local.mk
include %D%/cfg/local.mk
include %D%/conditions/local.mk
include %D%/coverage/local.mk
include %D%/inline-tree/local.mk
include %D%/markers/local.mk
include %D%/notes/local.mk
include %D%/order/local.mk
include %D%/samples/local.mk
include %D%/object-code/local.mk
