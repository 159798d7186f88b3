// Swift 6.0's Observation library for Linux calls `swift::threading::fatal`, which no library of the toolchain exports,
// so a program that uses it fails to link. The definition is weak, and gives way wherever the toolchain has its own.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void ek_threading_fatal(const char *format, ...) __asm__("_ZN5swift9threading5fatalEPKcz");

__attribute__((weak, noreturn)) void ek_threading_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    abort();
}
