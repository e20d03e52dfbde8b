libetm2gcda_a_SOURCES += \
  %D%/html.c \
  %D%/lists.c %D%/lists.h \
  %D%/machine-code.c %D%/machine-code.h \
  %D%/overview.c %D%/overview.h \
  %D%/page.c %D%/page.h \
  %D%/report.c %D%/report.h \
  %D%/source-page.c %D%/source-page.h

## html.c includes the style sheet and the script, as lists of numbers.
EXTRA_DIST += %D%/etm2gcda.css %D%/etm2gcda.js
HTML_BYTES = %D%/etm2gcda.css.bytes %D%/etm2gcda.js.bytes
BUILT_SOURCES += $(HTML_BYTES)
CLEANFILES += $(HTML_BYTES)
LIST_BYTES = $(MKDIR_P) $(@D) && od -An -v -tu1 $(srcdir)/%D%/$(@F:.bytes=) \
  | sed 's/[0-9][0-9]*/&,/g' > $@

%D%/etm2gcda.css.bytes: %D%/etm2gcda.css
	$(AM_V_GEN)$(LIST_BYTES)
%D%/etm2gcda.js.bytes: %D%/etm2gcda.js
	$(AM_V_GEN)$(LIST_BYTES)
