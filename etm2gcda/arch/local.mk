libetm2gcda_a_SOURCES += \
  %D%/block.c %D%/block.h \
  %D%/branch-field.c %D%/branch-field.h \
  %D%/compare.c %D%/compare.h \
  %D%/effects.c %D%/effects.h \
  %D%/insn.c %D%/insn.h \
  %D%/mnemonic.c %D%/mnemonic.h
