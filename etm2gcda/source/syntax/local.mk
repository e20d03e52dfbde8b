libetm2gcda_a_SOURCES += \
  %D%/expression.c %D%/expression.h \
  %D%/scanner.c %D%/scanner.h \
  %D%/text.c %D%/text.h
