libgcov_io_a_SOURCES += \
  %D%/afdo.h %D%/file-kind.h %D%/gcda.h %D%/gcno.h %D%/gcov-version.h \
  %D%/record.h %D%/trace-profile.h
