libetm2gcda_a_SOURCES += \
  %D%/definitions.c %D%/definitions.h \
  %D%/expression.c %D%/expression.h \
  %D%/function-syntax.c %D%/function-syntax.h \
  %D%/scanner.c %D%/scanner.h \
  %D%/statements.c %D%/statements.h \
  %D%/syntax-builder.c %D%/syntax-builder.h \
  %D%/text.c %D%/text.h
