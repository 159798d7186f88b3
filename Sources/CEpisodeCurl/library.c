#ifdef __linux__
#include "library.h"

#include "CEpisodeCurl.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

ek_curl_functions ek_curl;
static bool is_loaded;
/// A copy, since the text of `dlerror` lasts only until the thread's next call of it.
static char failure[512];

static void note_failure(const char *reason) {
    snprintf(failure, sizeof failure, "%s", reason ? reason : "the loader gave no reason");
}

static void load(void) {
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library) {
        note_failure(dlerror());
        // Debian gives its GnuTLS build another name.
        library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
    }
    if (!library) return;

#define LOOK_UP(name)                                                                                              \
    ek_curl.name = (__typeof__(ek_curl.name))dlsym(library, "curl_" #name);                                        \
    if (!ek_curl.name) {                                                                                           \
        note_failure(dlerror());                                                                                   \
        return;                                                                                                    \
    }
    EK_CURL_FUNCTIONS(LOOK_UP)

    CURLcode code = ek_curl.global_init(CURL_GLOBAL_DEFAULT);
    is_loaded = code == CURLE_OK;
    if (!is_loaded) note_failure(ek_curl.easy_strerror(code));
}

bool ek_curl_load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded;
}

const char *ek_http_load_failure(void) { return ek_curl_load() ? NULL : failure; }
#endif
