libetm2gcda_a_SOURCES += %D%/agreement.c %D%/agreement.h %D%/balance.c \
  %D%/balance.h %D%/body.c %D%/body.h %D%/callees.c %D%/callees.h %D%/crew.c \
  %D%/crew.h %D%/estimate.c %D%/evidence.c %D%/evidence.h %D%/folder.c \
  %D%/folder.h %D%/gcov.c %D%/outline.c %D%/outline.h %D%/phrase.c \
  %D%/phrase.h %D%/report.c %D%/report.h %D%/scanner.c %D%/scanner.h \
  %D%/selection.c %D%/selection.h %D%/source-text.c %D%/source-text.h \
  %D%/statement-counts.c %D%/statement-places.c %D%/statements.c \
  %D%/statements.h %D%/tally.c %D%/tally.h %D%/unit.c %D%/unit.h
