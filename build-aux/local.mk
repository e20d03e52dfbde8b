EXTRA_DIST += .ci/run %D%/build.sh %D%/check.sh %D%/completion.bash \
  %D%/demo.sh %D%/install-packages.sh %D%/lint.sh %D%/mypy.ini

# Bash loads a command's completion from the file of that name.
completiondir = $(datadir)/bash-completion/completions
COMPLETED = etm2gcda gcov-dump-ext

install-data-local: install-manual
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	for tool in $(COMPLETED); do \
	  $(INSTALL_DATA) $(srcdir)/%D%/completion.bash \
	    '$(DESTDIR)$(completiondir)'/$$tool || exit; \
	done

uninstall-local: uninstall-manual
	for tool in $(COMPLETED); do rm -f '$(DESTDIR)$(completiondir)'/$$tool; done

# The installed tools do their main job, away from the source tree.
installcheck-local:
	bash $(srcdir)/testsuite/installed.sh '$(DESTDIR)$(bindir)' \
	  '$(DESTDIR)$(docdir)/example'

DISTCLEANFILES = configured-with
