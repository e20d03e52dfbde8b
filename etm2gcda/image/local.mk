libetm2gcda_a_SOURCES += \
  %D%/address-space.c %D%/address-space.h \
  %D%/attributes.c %D%/attributes.h \
  %D%/branch-field.c %D%/branch-field.h \
  %D%/elf-sections.c %D%/elf-sections.h \
  %D%/image-elf.c \
  %D%/image-set.c %D%/image-set.h \
  %D%/image.c %D%/image.h \
  %D%/insn.c %D%/insn.h \
  %D%/relocatable.c %D%/relocatable.h \
  %D%/symbols.c %D%/symbols.h
