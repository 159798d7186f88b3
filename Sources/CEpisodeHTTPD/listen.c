#include "CEpisodeHTTPD.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

// libmicrohttpd could open the socket, but would not say why that has failed.
int ek_httpd_listen(const char *address, uint16_t *port) {
    struct sockaddr_in version4 = {.sin_family = AF_INET, .sin_port = htons(*port)};
    struct sockaddr_in6 version6 = {.sin6_family = AF_INET6, .sin6_port = htons(*port)};
    bool is_version4 = inet_pton(AF_INET, address, &version4.sin_addr) == 1;
    if (!is_version4 && inet_pton(AF_INET6, address, &version6.sin6_addr) != 1) {
        errno = EADDRNOTAVAIL;
        return -1;
    }
    struct sockaddr *name = is_version4 ? (struct sockaddr *)&version4 : (struct sockaddr *)&version6;
    socklen_t length = is_version4 ? sizeof version4 : sizeof version6;

    int descriptor = socket(name->sa_family, SOCK_STREAM, 0);
    if (descriptor < 0) return -1;
    int yes = 1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    if (bind(descriptor, name, length) || listen(descriptor, SOMAXCONN) || getsockname(descriptor, name, &length)) {
        int cause = errno;
        close(descriptor);
        errno = cause;
        return -1;
    }
    *port = ntohs(is_version4 ? version4.sin_port : version6.sin6_port);
    return descriptor;
}
