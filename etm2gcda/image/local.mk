libetm2gcda_a_SOURCES += \
  %D%/address-space.c %D%/address-space.h \
  %D%/attributes.c %D%/attributes.h \
  %D%/elf-file.c %D%/elf-file.h \
  %D%/elf-section.c %D%/elf-section.h \
  %D%/elf-sections.c %D%/elf-sections.h \
  %D%/image.c %D%/image.h \
  %D%/image-elf.c \
  %D%/image-set.c %D%/image-set.h \
  %D%/landing-pads.c %D%/landing-pads.h \
  %D%/patch-sites.c %D%/patch-sites.h \
  %D%/plt.c %D%/plt.h \
  %D%/register-values.c %D%/register-values.h \
  %D%/running-copy.c %D%/running-copy.h \
  %D%/symbols.c %D%/symbols.h

include %D%/kernel-module/local.mk
