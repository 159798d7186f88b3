// Searches that look at 16 bytes at a time. They are in C because Swift's SIMD types crawl in debug builds.
// Each returns the offset of the first match at or after `from`, or `count` when there is none.
#ifndef EK_BYTE_SCAN_H
#define EK_BYTE_SCAN_H

#include <stdint.h>
#include <string.h>

typedef uint8_t ek_block __attribute__((vector_size(16)));

#if defined(__SSE2__)
typedef char ek_char_block __attribute__((vector_size(16)));
#define EK_RETURN_FIRST(hits)                                              \
    int mask = __builtin_ia32_pmovmskb128((ek_char_block)(hits));          \
    if (mask) return from + __builtin_ctz((unsigned)mask);
#else
typedef uint64_t ek_word_block __attribute__((vector_size(16)));
#define EK_RETURN_FIRST(hits)                                              \
    ek_word_block words = (ek_word_block)(hits);                           \
    if (words[0]) return from + __builtin_ctzll(words[0]) / 8;             \
    if (words[1]) return from + 8 + __builtin_ctzll(words[1]) / 8;
#endif

// `test` is an expression in `b` that holds for a block and for a single byte alike.
#define EK_SCAN(test)                                                      \
    for (; from + 16 <= count; from += 16) {                               \
        ek_block b;                                                        \
        memcpy(&b, bytes + from, 16);                                      \
        EK_RETURN_FIRST(test)                                              \
    }                                                                      \
    for (; from < count; from++) {                                         \
        uint8_t b = bytes[from];                                           \
        if (test) return from;                                             \
    }                                                                      \
    return count;

// A control character other than tab and line feed, or the lead byte of U+FFFE and U+FFFF.
#define EK_SUSPECT(b) (((b < 0x20) & (b != '\t') & (b != '\n')) | (b == 0xEF))

/// A byte that XML text cannot simply copy.
static inline long ek_scan_text(const uint8_t *_Nonnull bytes, long from, long count) {
    EK_SCAN((b == '<') | (b == '&') | (b == ']') | EK_SUSPECT(b))
}

/// A byte that a CDATA section cannot simply copy.
static inline long ek_scan_cdata(const uint8_t *_Nonnull bytes, long from, long count) { EK_SCAN(EK_SUSPECT(b)) }

/// The closing quote, or a byte that an attribute value cannot simply copy.
static inline long ek_scan_value(const uint8_t *_Nonnull bytes, long from, long count, uint8_t quote) {
    EK_SCAN((b == quote) | (b == '<') | (b == '&') | EK_SUSPECT(b))
}

/// A byte that cannot stand in a URL as it is, or that needs a look at its neighbours.
static inline long ek_scan_url(const uint8_t *_Nonnull bytes, long from, long count) {
    EK_SCAN((b <= '#') | (b == '%') | (b == '<') | (b == '>') | ((b >= '[') & (b <= '^')) | (b == '`') |
            ((b >= '{') & (b != '~')))
}

static inline long ek_scan_non_ascii(const uint8_t *_Nonnull bytes, long from, long count) { EK_SCAN(b >= 0x80) }

/// A byte that is not part of a valid UTF-8 sequence.
long ek_scan_invalid_utf8(const uint8_t *_Nonnull bytes, long from, long count);

#endif
