libetm2gcda_a_SOURCES += \
  %D%/cfg.c %D%/cfg.h \
  %D%/cfg-image.c %D%/cfg-image.h \
  %D%/disassemble.c %D%/disassemble.h \
  etm2gcda/analysis/function.c etm2gcda/analysis/function.h \
  etm2gcda/arch/operands.c etm2gcda/arch/operands.h \
  etm2gcda/image/plt.c etm2gcda/image/plt.h \
  etm2gcda/image/register-values.c etm2gcda/image/register-values.h
