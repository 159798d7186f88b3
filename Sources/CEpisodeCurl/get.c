#ifdef __linux__
#include "CEpisodeCurl.h"
#include "library.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MAXIMUM_HEAD_BYTES = 256 << 10, POLL_MILLISECONDS = 1000 };

struct ek_http_session {
    /// A multi handle, since it keeps connections open and another thread can wake it.
    CURLM *multi;
    atomic_bool is_cancelled;
};

typedef struct {
    const char *url;
    struct curl_slist *headers;
    const char *authorities_path;
    long timeout_ms;
    size_t maximum_bytes;
    bool decompresses;
} request;

// MARK: - SIGPIPE
// A TLS library's write to a closed connection raises SIGPIPE, which would end the process. libcurl's own guard changes
// the handler of the whole process, so it is turned off, and the signal is blocked on this thread alone.

static sigset_t only_sigpipe(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    return signals;
}

/// Returns the thread's earlier signal mask.
static sigset_t block_sigpipe(void) {
    sigset_t sigpipe = only_sigpipe();
    sigset_t earlier_mask;
    pthread_sigmask(SIG_BLOCK, &sigpipe, &earlier_mask);
    return earlier_mask;
}

/// Discards a SIGPIPE that was raised meanwhile, which unblocking would deliver.
static void unblock_sigpipe(sigset_t earlier_mask) {
    sigset_t sigpipe = only_sigpipe();
    struct timespec no_wait = {0, 0};
    if (!sigismember(&earlier_mask, SIGPIPE)) sigtimedwait(&sigpipe, NULL, &no_wait);
    pthread_sigmask(SIG_SETMASK, &earlier_mask, NULL);
}

// MARK: - Sessions

ek_http_session *ek_http_open(void) {
    if (!ek_curl_load()) return NULL;
    ek_http_session *session = calloc(1, sizeof *session);
    if (!session) return NULL;
    session->multi = ek_curl.multi_init();
    if (!session->multi) {
        free(session);
        return NULL;
    }
    return session;
}

void ek_http_close(ek_http_session *session) {
    sigset_t mask = block_sigpipe();
    ek_curl.multi_cleanup(session->multi);
    unblock_sigpipe(mask);
    free(session);
}

void ek_http_cancel(ek_http_session *session) {
    session->is_cancelled = true;
    ek_curl.multi_wakeup(session->multi);
}

bool ek_http_is_cancelled(ek_http_session *session) { return session->is_cancelled; }

// MARK: - Receiving

/// libcurl calls this with bytes that it has already decompressed. Returning less than `count` ends the transfer.
static size_t append(char *bytes, size_t always_one, size_t count, void *context) {
    ek_http_buffer *buffer = context;
    if (count == 0 || count > buffer->limit - buffer->count) return 0;
    if (count > buffer->capacity - buffer->count) {
        size_t capacity = 2 * (buffer->count + count);
        if (capacity > buffer->limit) capacity = buffer->limit;
        char *larger = realloc(buffer->bytes, capacity);
        if (!larger) return 0;
        buffer->bytes = larger;
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->count, bytes, count);
    buffer->count += count;
    return count;
}

/// A status line starts the head anew, since a proxy's head or an interim one may come before the real one.
static size_t append_header(char *line, size_t always_one, size_t count, void *context) {
    ek_http_buffer *head = context;
    bool is_status_line = count > strlen("HTTP/") && memcmp(line, "HTTP/", strlen("HTTP/")) == 0;
    if (is_status_line) head->count = 0;
    return append(line, always_one, count, head);
}

// MARK: - Requests

static struct curl_slist *list_of_lines(const char *text) {
    char *copy = strdup(text);
    if (!copy) return NULL;
    struct curl_slist *list = NULL;
    char *rest = NULL;
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        struct curl_slist *longer = ek_curl.slist_append(list, line);
        if (longer) list = longer;
    }
    free(copy);
    return list;
}

/// Returns the first error, if an option is refused.
static CURLcode configure(CURL *easy, const request *request, ek_http_result *result) {
    CURLcode code = CURLE_OK;
#define SET(option, value) if (code == CURLE_OK) code = ek_curl.easy_setopt(easy, CURLOPT_##option, value)
    SET(PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
    SET(URL, request->url);
    SET(HTTPHEADER, request->headers);
    SET(NOSIGNAL, 1L);
    // The empty string offers every encoding that libcurl can decompress.
    SET(ACCEPT_ENCODING, request->decompresses ? "" : NULL);
    SET(TIMEOUT_MS, request->timeout_ms);
    SET(MAXFILESIZE_LARGE, (curl_off_t)request->maximum_bytes);
    SET(HEADERFUNCTION, append_header);
    SET(HEADERDATA, &result->head);
    SET(WRITEFUNCTION, append);
    SET(WRITEDATA, &result->body);
    if (request->authorities_path) {
        SET(CAINFO, request->authorities_path);
    }
    return code;
}

/// Runs a transfer until it ends or the session is cancelled.
static CURLcode transfer(ek_http_session *session, CURL *easy) {
    if (ek_curl.multi_add_handle(session->multi, easy) != CURLM_OK) return CURLE_FAILED_INIT;
    while (!session->is_cancelled) {
        int running_count = 0;
        if (ek_curl.multi_perform(session->multi, &running_count) != CURLM_OK) break;
        if (running_count == 0) break;
        if (ek_curl.multi_poll(session->multi, NULL, 0, POLL_MILLISECONDS, NULL) != CURLM_OK) break;
    }
    int queued_count;
    CURLMsg *message = ek_curl.multi_info_read(session->multi, &queued_count);
    bool is_finished = message && message->msg == CURLMSG_DONE;
    CURLcode code = is_finished ? message->data.result : CURLE_RECV_ERROR;
    ek_curl.multi_remove_handle(session->multi, easy);
    return code;
}

/// Makes the request once, and fills in the result's status, head and body.
static CURLcode attempt(ek_http_session *session, const request *request, ek_http_result *result) {
    *result = (ek_http_result){.head = {.limit = MAXIMUM_HEAD_BYTES}, .body = {.limit = request->maximum_bytes}};
    CURL *easy = ek_curl.easy_init();
    if (!easy) return CURLE_FAILED_INIT;
    CURLcode code = configure(easy, request, result);
    if (code == CURLE_OK) {
        sigset_t mask = block_sigpipe();
        code = transfer(session, easy);
        unblock_sigpipe(mask);
    }
    if (code == CURLE_OK) code = ek_curl.easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &result->status);
    ek_curl.easy_cleanup(easy);
    return code;
}

static ek_http_outcome outcome_of(CURLcode code, ek_http_session *session) {
    if (code == CURLE_OK) return EK_HTTP_DONE;
    if (session->is_cancelled) return EK_HTTP_CANCELLED;
    if (code == CURLE_OPERATION_TIMEDOUT) return EK_HTTP_TIMED_OUT;
    // A write error is `append` refusing more bytes.
    if (code == CURLE_WRITE_ERROR || code == CURLE_FILESIZE_EXCEEDED) return EK_HTTP_TOO_LARGE;
    if (code == CURLE_PEER_FAILED_VERIFICATION) return EK_HTTP_UNTRUSTED;
    return EK_HTTP_FAILED;
}

ek_http_result ek_http_get(ek_http_session *session, const char *url, const char *headers,
                           const char *authorities_path, long timeout_ms, size_t maximum_bytes) {
    request request = {
        .url = url,
        .headers = list_of_lines(headers),
        .authorities_path = authorities_path,
        .timeout_ms = timeout_ms,
        .maximum_bytes = maximum_bytes,
        .decompresses = true,
    };
    ek_http_result result;
    CURLcode code = attempt(session, &request, &result);

    // Some servers put a character set in Content-Encoding. Other clients read their replies, so ask again for plain.
    if (code == CURLE_BAD_CONTENT_ENCODING) {
        free(result.head.bytes);
        free(result.body.bytes);
        request.decompresses = false;
        code = attempt(session, &request, &result);
    }
    ek_curl.slist_free_all(request.headers);

    result.outcome = outcome_of(code, session);
    result.reason = ek_curl.easy_strerror(code);
    return result;
}
#endif
