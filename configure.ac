AC_PREREQ([2.69])
AC_INIT([etm2gcda], [0.2.0])
AC_CONFIG_SRCDIR([etm2gcda/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects dejagnu std-options tar-ustar
                  -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
m4_ifndef([PKG_PROG_PKG_CONFIG],
  [m4_fatal([pkg-config is missing; install the package pkg-config])])
PKG_PROG_PKG_CONFIG

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
WARN_CFLAGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes"
AS_IF([test "$enable_werror" = yes], [WARN_CFLAGS="$WARN_CFLAGS -Werror"])
AC_SUBST([WARN_CFLAGS])

dnl NEED_MODULE(PREFIX, MODULE, DEBIAN-PACKAGE)
AC_DEFUN([NEED_MODULE],
  [PKG_CHECK_MODULES([$1], [$2], [],
    [AC_MSG_ERROR([$2 is missing; install the package $3])])])
NEED_MODULE([LIBELF], [libelf], [libelf-dev])
NEED_MODULE([JANSSON], [jansson >= 2.11], [libjansson-dev])
NEED_MODULE([ZSTD], [libzstd], [libzstd-dev])
NEED_MODULE([LIBMD], [libmd], [libmd-dev])
NEED_MODULE([CAPSTONE], [capstone >= 4], [libcapstone-dev])
NEED_MODULE([LZMA], [liblzma], [liblzma-dev])
NEED_MODULE([ZLIB], [zlib], [zlib1g-dev])

dnl Debian's libopencsd.pc leaves out the C API, so look for that directly.
AC_ARG_VAR([OPENCSD_LIBS], [linker flags for OpenCSD and its C API])
: "${OPENCSD_LIBS:=-lopencsd_c_api -lopencsd}"
AC_MSG_CHECKING([for OpenCSD 1.3.3 or later])
saved_LIBS=$LIBS
LIBS="$OPENCSD_LIBS $LIBS"
AC_LINK_IFELSE(
  [AC_LANG_PROGRAM([[#include <opencsd/c_api/opencsd_c_api.h>
#if OCSD_VER_NUM < 0x010303
#error too old
#endif]], [[return ocsd_get_version () == 0;]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([OpenCSD 1.3.3 or later is missing; install the package libopencsd-dev])])
LIBS=$saved_LIBS

dnl libdwarf 20210528 has no .pc file.  Later releases do.
PKG_CHECK_MODULES([LIBDWARF], [libdwarf], [],
  [AC_CHECK_HEADERS([libdwarf/libdwarf.h],
    [AC_CHECK_LIB([dwarf], [dwarf_init_path], [LIBDWARF_LIBS=-ldwarf])])
   AS_IF([test -z "$LIBDWARF_LIBS"],
    [AC_MSG_ERROR([libdwarf is missing; install the package libdwarf-dev])])])

dnl libiberty has the demangler, and no .pc file.
AC_CHECK_HEADERS([libiberty/demangle.h],
  [AC_CHECK_LIB([iberty], [cplus_demangle_v3_callback], [IBERTY_LIBS=-liberty])])
AS_IF([test -z "$IBERTY_LIBS"],
  [AC_MSG_ERROR([libiberty is missing; install the package libiberty-dev])])
AC_SUBST([IBERTY_LIBS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
