/* The names of C++ and Rust functions, as their source spells them.  */

#ifndef GCOV_IO_SUPPORT_DEMANGLE_H
#define GCOV_IO_SUPPORT_DEMANGLE_H

/* Return the symbol NAME demangled, with its parameters; or a copy of NAME if
   it is not mangled, or would grow past 64 KiB.  The caller owns the result,
   which may hold any bytes that NAME does.  Any thread may call this.  */
char *demangle (const char *name);

#endif
