## The GDB script; see doc/first-hour.md.  gdb.pyi is only for mypy.

gdbscriptdir = $(pkgdatadir)/gdb
dist_gdbscript_DATA = %D%/etm2gcda-gdb.py

gdbpackagedir = $(gdbscriptdir)/etm2gcda_gdb
dist_gdbpackage_DATA = \
  %D%/etm2gcda_gdb/__init__.py \
  %D%/etm2gcda_gdb/buffers.py \
  %D%/etm2gcda_gdb/components.py \
  %D%/etm2gcda_gdb/links.py \
  %D%/etm2gcda_gdb/mtb.py \
  %D%/etm2gcda_gdb/options.py \
  %D%/etm2gcda_gdb/session.py \
  %D%/etm2gcda_gdb/snapshot.py \
  %D%/etm2gcda_gdb/sources.py \
  %D%/etm2gcda_gdb/target.py

EXTRA_DIST += %D%/gdb.pyi
