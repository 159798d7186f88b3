// libmicrohttpd. On Linux it is loaded only when a server starts. It brings GnuTLS with it, so linking it would add
// 2 ms of processor time to the 17 ms in which every command starts, and no command would run where it is missing.
#ifndef EK_HTTPD_LIBRARY_H
#define EK_HTTPD_LIBRARY_H

#include "CEpisodeHTTPD.h"

#if __has_include(<microhttpd.h>)
#define EK_HAS_MICROHTTPD
#include <microhttpd.h>

/// Applies the macro X to the name of each function that we use, without its `MHD_` prefix.
#define EK_MHD_FUNCTIONS(X)                                                                                        \
    X(start_daemon) X(stop_daemon) X(get_connection_values) X(lookup_connection_value) X(set_connection_option)    \
    X(create_response_from_buffer) X(create_response_from_fd_at_offset64) X(create_response_from_callback)         \
    X(add_response_header) X(queue_response) X(destroy_response)

#define EK_DECLARE_POINTER(name) __typeof__(&MHD_##name) name;
typedef struct {
    EK_MHD_FUNCTIONS(EK_DECLARE_POINTER)
} ek_mhd_functions;

/// `ek_mhd.start_daemon` is `MHD_start_daemon`, and so on. Valid once `ek_httpd_load` has returned NULL.
extern ek_mhd_functions ek_mhd;

#endif
#endif
