#ifdef __linux__
#include "CEpisodeCurl.h"

#define CURL_DISABLE_TYPECHECK
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// libcurl brings some thirty other libraries with it. Loading it at the first request keeps them out of the start-up
// time of every run that stays offline.
#define CURL_FUNCTIONS(X)                                                                                          \
    X(global_init) X(easy_init) X(easy_cleanup) X(easy_setopt) X(easy_getinfo) X(easy_strerror) X(slist_append)    \
    X(slist_free_all) X(multi_init) X(multi_cleanup) X(multi_add_handle) X(multi_remove_handle) X(multi_perform)   \
    X(multi_poll) X(multi_wakeup) X(multi_info_read)

#define DECLARE(name) __typeof__(&curl_##name) name;
static struct { CURL_FUNCTIONS(DECLARE) } curl;
static bool is_loaded;

static void load(void) {
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
    if (!library) return;
#define LOOK_UP(name) if (!(curl.name = (__typeof__(curl.name))dlsym(library, "curl_" #name))) return;
    CURL_FUNCTIONS(LOOK_UP)
    is_loaded = curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

struct ek_http_session {
    CURLM *multi;
    atomic_bool is_cancelled;
};

ek_http_session *ek_http_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    ek_http_session *session = is_loaded ? calloc(1, sizeof *session) : NULL;
    if (session && (session->multi = curl.multi_init())) return session;
    free(session);
    return NULL;
}

// Told to leave signals alone, libcurl cannot stop a TLS library's write to a closed connection from raising SIGPIPE.
static sigset_t hold_sigpipe(void) {
    sigset_t pipe, before;
    sigemptyset(&pipe);
    sigaddset(&pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe, &before);
    return before;
}

static void discard_sigpipe(sigset_t before) {
    sigset_t pipe;
    sigemptyset(&pipe);
    sigaddset(&pipe, SIGPIPE);
    if (!sigismember(&before, SIGPIPE)) sigtimedwait(&pipe, NULL, &(struct timespec){0, 0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void ek_http_close(ek_http_session *session) {
    sigset_t signals = hold_sigpipe();
    curl.multi_cleanup(session->multi);
    discard_sigpipe(signals);
    free(session);
}

void ek_http_cancel(ek_http_session *session) {
    session->is_cancelled = true;
    curl.multi_wakeup(session->multi);
}

bool ek_http_is_cancelled(ek_http_session *session) { return session->is_cancelled; }

/// libcurl calls this with bytes that it has already decompressed. Returning less than it gave ends the transfer.
static size_t append(char *bytes, size_t one, size_t count, void *context) {
    ek_http_buffer *buffer = context;
    if (count == 0 || count > buffer->limit - buffer->count) return 0;
    if (count > buffer->capacity - buffer->count) {
        size_t capacity = 2 * (buffer->count + count);
        if (capacity > buffer->limit) capacity = buffer->limit;
        char *larger = realloc(buffer->bytes, capacity);
        if (!larger) return 0;
        buffer->bytes = larger, buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->count, bytes, count);
    buffer->count += count;
    return count;
}

/// Only the last head counts: a proxy's, or an interim one, may come before it.
static size_t append_header(char *line, size_t one, size_t count, void *context) {
    if (count > 5 && !memcmp(line, "HTTP/", 5)) ((ek_http_buffer *)context)->count = 0;
    return append(line, one, count, context);
}

static struct curl_slist *split_lines(const char *text) {
    struct curl_slist *list = NULL;
    char *copy = strdup(text), *rest = NULL;
    for (char *line = copy ? strtok_r(copy, "\n", &rest) : NULL; line; line = strtok_r(NULL, "\n", &rest)) {
        struct curl_slist *longer = curl.slist_append(list, line);
        if (longer) list = longer;
    }
    free(copy);
    return list;
}

static CURLcode perform(ek_http_session *session, CURL *easy) {
    if (curl.multi_add_handle(session->multi, easy) != CURLM_OK) return CURLE_FAILED_INIT;
    int running = 1;
    while (!session->is_cancelled && curl.multi_perform(session->multi, &running) == CURLM_OK && running) {
        if (curl.multi_poll(session->multi, NULL, 0, 1000, NULL) != CURLM_OK) break;
    }
    int queued;
    CURLMsg *message = curl.multi_info_read(session->multi, &queued);
    CURLcode code = message && message->msg == CURLMSG_DONE ? message->data.result : CURLE_RECV_ERROR;
    curl.multi_remove_handle(session->multi, easy);
    return code;
}

static ek_http_result get(ek_http_session *session, const char *url, const char *headers, long timeout_ms,
                          size_t maximum_bytes, bool decompresses) {
    ek_http_result result = {.head = {.limit = 256 << 10}, .body = {.limit = maximum_bytes}};
    struct curl_slist *list = split_lines(headers);
    CURL *easy = curl.easy_init();
    CURLcode code = easy ? CURLE_OK : CURLE_FAILED_INIT;
#define SET(option, value) if (code == CURLE_OK) code = curl.easy_setopt(easy, CURLOPT_##option, value)
    SET(PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
    SET(URL, url);
    SET(HTTPHEADER, list);
    SET(NOSIGNAL, 1L);
    SET(ACCEPT_ENCODING, decompresses ? "" : NULL);
    SET(TIMEOUT_MS, timeout_ms);
    SET(MAXFILESIZE_LARGE, (curl_off_t)maximum_bytes);
    SET(HEADERFUNCTION, append_header);
    SET(HEADERDATA, &result.head);
    SET(WRITEFUNCTION, append);
    SET(WRITEDATA, &result.body);
    sigset_t signals = hold_sigpipe();
    if (code == CURLE_OK) code = perform(session, easy);
    discard_sigpipe(signals);
    if (code == CURLE_OK) code = curl.easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &result.status);
    if (easy) curl.easy_cleanup(easy);
    curl.slist_free_all(list);

    // Some servers put a character set in Content-Encoding. Other clients read their replies, so ask again for plain.
    if (code == CURLE_BAD_CONTENT_ENCODING && decompresses) {
        free(result.head.bytes), free(result.body.bytes);
        return get(session, url, headers, timeout_ms, maximum_bytes, false);
    }

    result.reason = curl.easy_strerror(code);
    result.outcome = code == CURLE_OK                                              ? EK_HTTP_DONE
                     : session->is_cancelled                                       ? EK_HTTP_CANCELLED
                     : code == CURLE_OPERATION_TIMEDOUT                            ? EK_HTTP_TIMED_OUT
                     : code == CURLE_WRITE_ERROR || code == CURLE_FILESIZE_EXCEEDED ? EK_HTTP_TOO_LARGE
                                                                                   : EK_HTTP_FAILED;
    return result;
}

ek_http_result ek_http_get(ek_http_session *session, const char *url, const char *headers, long timeout_ms,
                           size_t maximum_bytes) {
    return get(session, url, headers, timeout_ms, maximum_bytes, true);
}
#endif
