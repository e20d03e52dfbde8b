libgcov_io_a_SOURCES += \
  %D%/afdo.c %D%/afdo.h %D%/afdo-read.c %D%/afdo-write.c \
  %D%/file-kind.c %D%/file-kind.h \
  %D%/gcda.c %D%/gcda.h %D%/gcda-read.c \
  %D%/gcno.c %D%/gcno.h %D%/gcno-read.c \
  %D%/gcov-version.c %D%/gcov-version.h \
  %D%/record.c %D%/record.h %D%/tags.h \
  %D%/support/demangle.c %D%/support/demangle.h \
  %D%/trace-profile.c %D%/trace-profile.h %D%/trace-profile-read.c \
  %D%/trace-profile-write.c
