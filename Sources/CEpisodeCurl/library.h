// libcurl, loaded at the first request. It brings some thirty other libraries with it, and linking it would add them to
// the start-up time of every run that stays offline.
#ifndef EK_CURL_LIBRARY_H
#define EK_CURL_LIBRARY_H

#define CURL_DISABLE_TYPECHECK
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>
#include <stdbool.h>

/// Applies the macro X to the name of each function that we use, without its `curl_` prefix.
#define EK_CURL_FUNCTIONS(X)                                                                                       \
    X(global_init) X(easy_init) X(easy_cleanup) X(easy_setopt) X(easy_strerror) X(slist_append)                    \
    X(slist_free_all) X(multi_init) X(multi_cleanup) X(multi_add_handle) X(multi_remove_handle) X(multi_perform)   \
    X(multi_poll) X(multi_wakeup) X(multi_info_read)

#define EK_DECLARE_POINTER(name) __typeof__(&curl_##name) name;
typedef struct {
    EK_CURL_FUNCTIONS(EK_DECLARE_POINTER)
} ek_curl_functions;

/// `ek_curl.easy_init` is `curl_easy_init`, and so on. Valid once `ek_curl_load` has returned true.
extern ek_curl_functions ek_curl;

/// Loads and initialises libcurl, once. Returns false if it is missing or too old. Any thread may call it.
bool ek_curl_load(void);

#endif
