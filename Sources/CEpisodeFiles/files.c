// The assembler copies the files in. SwiftPM's `embedInCode` would make an array literal of their bytes, which takes
// 16 seconds to compile for a release, and C's `#embed` needs a newer Clang than Swift 6.0 has.
#include "CEpisodeFiles.h"

// Asking for a file also records it as a dependency, so that an edit to it compiles this one again.
#define EXISTS_AND(name, path) __has_include(path) &&
#if !(EK_FILES(EXISTS_AND) 1)
#error "a file that CEpisodeFiles.h names is missing"
#endif

#ifdef __APPLE__
#define READ_ONLY_SECTION "__TEXT,__const"
#else
#define READ_ONLY_SECTION ".rodata"
#endif

#define DEFINE_FILE(name, path)                                                                                    \
    __asm__(".pushsection " READ_ONLY_SECTION "\n"                                                                 \
            #name "_text:\n"                                                                                       \
            ".incbin \"" path "\"\n"                                                                               \
            ".byte 0\n"                                                                                            \
            ".popsection\n");                                                                                      \
    extern const char name##_text[] __asm__(#name "_text") __attribute__((visibility("hidden")));                  \
    const char *name(void) { return name##_text; }

EK_FILES(DEFINE_FILE)
