dist_man_MANS = %D%/etm2gcda.1 %D%/gcov-dump-ext.1

exampledir = $(docdir)/example
example_DATA = %D%/example/thermostat.c %D%/example/thermostat.elf \
  %D%/example/thermostat.etm

## The manual is found by a glob, so that a new page edits no list.
MANUAL = *.md *.png internals/*.md

.PHONY: install-manual uninstall-manual
install-manual:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/internals'
	for page in `cd $(srcdir)/%D% && echo $(MANUAL)`; do \
	  $(INSTALL_DATA) $(srcdir)/%D%/$$page '$(DESTDIR)$(docdir)'/$$page || exit; \
	done

uninstall-manual:
	for page in `cd $(srcdir)/%D% && echo $(MANUAL)`; do \
	  rm -f '$(DESTDIR)$(docdir)'/$$page; \
	done
