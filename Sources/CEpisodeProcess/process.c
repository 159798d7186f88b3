#include "CEpisodeProcess.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void ek_keep_freed_memory(void) {
#ifdef __GLIBC__
    // By default, glibc gives each feed's buffers back to the kernel and then faults them in again. Not doing so saves
    // 8% of the time of parsing many feeds, and holds on to no more than 32 MiB.
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    // A feed's values are freed all at once, and fast bins would only put off merging them. This saves another 2%.
    mallopt(M_MXFAST, 0);
#endif
}

int ek_terminal_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}
