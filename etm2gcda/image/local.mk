libetm2gcda_a_SOURCES += \
  %D%/address-space.c %D%/address-space.h \
  %D%/attributes.c %D%/attributes.h \
  %D%/branch-field.c %D%/branch-field.h \
  %D%/elf-sections.c %D%/elf-sections.h \
  %D%/image-elf.c \
  %D%/image-set.c %D%/image-set.h \
  %D%/image.c %D%/image.h \
  %D%/insn.c %D%/insn.h \
  %D%/linker/branches.c %D%/linker/branches.h \
  %D%/linker/debug.c %D%/linker/debug.h \
  %D%/linker/layout.c %D%/linker/layout.h \
  %D%/linker/linker.c %D%/linker/linker.h \
  %D%/relocatable.c %D%/relocatable.h \
  %D%/symbols.c %D%/symbols.h
