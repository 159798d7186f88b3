// glibc declares wcwidth only on request.
#define _GNU_SOURCE

#include "CEpisodeProcess.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/// wcwidth knows only the characters of the thread's locale, and the user may have set none. Our output is always UTF-8.
static locale_t utf8_locale;

static void open_locale(void) {
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8_locale) utf8_locale = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}

int ek_scalar_columns(unsigned scalar) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_locale);
    // If the system has neither locale, uselocale changes nothing.
    locale_t previous = uselocale(utf8_locale);
    int columns = wcwidth((wchar_t)scalar);
    uselocale(previous);
    // A terminal shows a box of one column for a character that the system does not know.
    return columns < 0 ? 1 : columns;
}
