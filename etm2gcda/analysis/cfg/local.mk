libetm2gcda_a_SOURCES += \
  %D%/cfg.c %D%/cfg.h \
  %D%/cfg-image.c %D%/cfg-image.h \
  %D%/disassemble.c %D%/disassemble.h \
  %D%/jump-table.c \
  %D%/operands.c %D%/operands.h
