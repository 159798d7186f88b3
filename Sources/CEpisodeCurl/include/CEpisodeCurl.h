// One capped, cancellable GET through libcurl, for Linux, where URLSession cannot enforce a size cap.
#ifndef EK_CURL_H
#define EK_CURL_H

#include <stdbool.h>
#include <stddef.h>

/// Holds connections open between requests. It serves one request at a time.
typedef struct ek_http_session ek_http_session;

typedef enum {
    EK_HTTP_DONE, EK_HTTP_CANCELLED, EK_HTTP_TIMED_OUT, EK_HTTP_TOO_LARGE, EK_HTTP_UNTRUSTED, EK_HTTP_FAILED
} ek_http_outcome;

/// Bytes that were received. The caller frees `bytes`, even after a failure.
typedef struct {
    char *_Nullable bytes;
    size_t count;
    size_t capacity;
    /// The transfer fails rather than let `count` pass this.
    size_t limit;
} ek_http_buffer;

typedef struct {
    ek_http_outcome outcome;
    /// libcurl's fixed words for a failure, which never quote the URL.
    const char *_Nonnull reason;
    long status;
    /// The status line and the headers, as they came.
    ek_http_buffer head;
    ek_http_buffer body;
} ek_http_result;

/// Null when libcurl is not installed.
ek_http_session *_Nullable ek_http_open(void);
void ek_http_close(ek_http_session *_Nonnull session);

/// Blocks until the reply has come. Redirects are not followed. `headers` has one `Name: value` on each line.
/// `authorities_path` names a PEM file of the certificate authorities to trust, or is null for libcurl's default.
ek_http_result ek_http_get(ek_http_session *_Nonnull session, const char *_Nonnull url, const char *_Nonnull headers,
                           const char *_Nullable authorities_path, long timeout_ms, size_t maximum_bytes);

/// Ends the session's current and future requests. Any thread may call it.
void ek_http_cancel(ek_http_session *_Nonnull session);
bool ek_http_is_cancelled(ek_http_session *_Nonnull session);

#endif
