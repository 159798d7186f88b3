// Searches that look at 16 bytes at a time. They are in C because Swift's SIMD types crawl in debug builds.
// Each scan returns the offset of the first match at or after `from`, or `count` when there is none.
#ifndef EK_BYTE_SCAN_H
#define EK_BYTE_SCAN_H

#include <stdint.h>
#include <string.h>

typedef uint8_t ek_block __attribute__((vector_size(16)));

/// One bit for each byte that a comparison found.
static inline unsigned ek_bits(ek_block hits) {
#if defined(__SSE2__)
    typedef char char_block __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((char_block)hits);
#else
    // The product gathers the top bit of each byte of a little-endian word in its top byte.
    uint64_t words[2], tops = 0x8080808080808080, gather = 0x0002040810204081;
    memcpy(words, &hits, 16);
    return (unsigned)((words[0] & tops) * gather >> 56 | (words[1] & tops) * gather >> 56 << 8);
#endif
}

/// The offset of the first byte that a comparison found, or 16.
static inline long ek_first_hit(ek_block hits) { return __builtin_ctz(ek_bits(hits) | 0x10000); }

// `test` is an expression in `b` that holds for a block and for a single byte alike. The last block overlaps the one
// before it, so only input shorter than a block goes byte by byte.
#define EK_SCAN(test)                                                                        \
    for (; from + 16 <= count; from += 16) {                                                 \
        ek_block b;                                                                          \
        memcpy(&b, bytes + from, 16);                                                        \
        unsigned bits = ek_bits((ek_block)(test));                                           \
        if (bits) return from + __builtin_ctz(bits);                                         \
    }                                                                                        \
    if (count >= 16 && from < count) {                                                       \
        ek_block b;                                                                          \
        memcpy(&b, bytes + count - 16, 16);                                                  \
        return from + __builtin_ctz((ek_bits((ek_block)(test)) | 0x10000) >> (from + 16 - count)); \
    }                                                                                        \
    for (; from < count; from++) {                                                           \
        uint8_t b = bytes[from];                                                             \
        if (test) return from;                                                               \
    }                                                                                        \
    return count;

// A control character other than tab and line feed, or the lead byte of U+FFFE and U+FFFF.
#define EK_CONTROL(b) (((b < 0x20) & (b != '\t') & (b != '\n')) | (b == 0xEF))

#define EK_SPECIAL_IN_TEXT(b) ((b == '<') | (b == '&') | (b == ']') | EK_CONTROL(b))

/// A byte that XML text cannot simply copy.
static inline long ek_scan_text(const uint8_t *_Nonnull bytes, long from, long count) { EK_SCAN(EK_SPECIAL_IN_TEXT(b)) }

/// How far the input has been read, and how many bytes were written.
typedef struct {
    long position;
    long written;
} ek_progress;

/// The inner loop of TextShortcut: copies text and decodes the four commonest entities. It stops at any other
/// special byte, and may stop sooner.
static inline ek_progress ek_copy_text(const uint8_t *_Nonnull bytes, long from, long count, uint8_t *_Nonnull out,
                                       long room) {
    long written = 0;
    // There must be a whole block to read, and after it room for the longest entity.
    while (from + 24 <= count && written + 16 <= room) {
        ek_block b;
        memcpy(&b, bytes + from, 16);
        memcpy(out + written, &b, 16);
        long first = ek_first_hit((ek_block)EK_SPECIAL_IN_TEXT(b));
        if (first == 16) {
            from += 16;
            written += 16;
            continue;
        }
        from += first;
        written += first;
        if (bytes[from] != '&') break;
        if (memcmp(bytes + from, "&lt;", 4) == 0) {
            out[written] = '<';
            from += 4;
        } else if (memcmp(bytes + from, "&gt;", 4) == 0) {
            out[written] = '>';
            from += 4;
        } else if (memcmp(bytes + from, "&quot;", 6) == 0) {
            out[written] = '"';
            from += 6;
        } else if (memcmp(bytes + from, "&amp;", 5) == 0) {
            out[written] = '&';
            from += 5;
        } else {
            break;
        }
        written += 1;
    }
    return (ek_progress){from, written};
}

// Two spaces, or the two bytes of a C1 control.
#define EK_LINE_PAIR(b, next) (((b == ' ') & (next == ' ')) | ((b == 0xC2) & (next < 0xA0)))

/// Whether a title has an entity, a tag, a control character or two spaces in a row.
static inline int ek_line_needs_work(const uint8_t *_Nonnull bytes, long count) {
    for (long from = 0, last = count - 17; last >= 0; from += 16) {
        if (from > last) from = last;
        ek_block b, next;
        memcpy(&b, bytes + from, 16);
        memcpy(&next, bytes + from + 1, 16);
        if (ek_first_hit((ek_block)((b < 0x20) | (b == '&') | (b == '<') | EK_LINE_PAIR(b, next))) < 16) return 1;
        if (from == last) return (bytes[count - 1] < 0x20) | (bytes[count - 1] == '&') | (bytes[count - 1] == '<');
    }
    long from = 0;
    int found = 0;
    for (uint8_t previous = 0; from < count; previous = bytes[from++]) {
        found |= (bytes[from] < 0x20) | (bytes[from] == '&') | (bytes[from] == '<') | EK_LINE_PAIR(previous, bytes[from]);
    }
    return found;
}

/// A byte that a CDATA section cannot simply copy.
static inline long ek_scan_cdata(const uint8_t *_Nonnull bytes, long from, long count) {
    for (; from + 32 <= count; from += 32) {
        ek_block b[2];
        memcpy(b, bytes + from, 32);
        if (ek_bits((ek_block)(EK_CONTROL(b[0]) | EK_CONTROL(b[1])))) break;
    }
    EK_SCAN(EK_CONTROL(b))
}

/// A byte `first` that has the byte `second` at `distance` after it.
static inline long ek_scan_pair(const uint8_t *_Nonnull bytes, long from, long count, uint8_t first, uint8_t second,
                                long distance) {
    long end = count - distance;
#define EK_PAIRS(at)                                  \
    ({                                                \
        ek_block b, later;                            \
        memcpy(&b, bytes + (at), 16);                 \
        memcpy(&later, bytes + (at) + distance, 16);  \
        (ek_block)((b == first) & (later == second)); \
    })
    for (; from + 64 <= end; from += 64) {
        if (ek_bits(EK_PAIRS(from) | EK_PAIRS(from + 16) | EK_PAIRS(from + 32) | EK_PAIRS(from + 48))) break;
    }
    for (; from + 16 <= end; from += 16) {
        unsigned bits = ek_bits(EK_PAIRS(from));
        if (bits) return from + __builtin_ctz(bits);
    }
    if (end >= 16 && from < end) {
        unsigned bits = ek_bits(EK_PAIRS(end - 16)) >> (from + 16 - end);
        return bits ? from + __builtin_ctz(bits) : count;
    }
#undef EK_PAIRS
    for (; from < end; from++) {
        if (bytes[from] == first && bytes[from + distance] == second) return from;
    }
    return count;
}

/// The closing quote, or a byte that an attribute value cannot simply copy.
static inline long ek_scan_value(const uint8_t *_Nonnull bytes, long from, long count, uint8_t quote) {
    EK_SCAN((b == quote) | (b == '<') | (b == '&') | EK_CONTROL(b))
}

#define EK_NOT_LETTER(b) (((b | 0x20) < 'a') | ((b | 0x20) > 'z'))

/// A byte that is not an ASCII letter or digit, a hyphen, a full stop or an underscore.
static inline long ek_scan_name(const uint8_t *_Nonnull bytes, long from, long count) {
    EK_SCAN(EK_NOT_LETTER(b) & ((b < '-') | (b > '9') | (b == '/')) & (b != '_'))
}

/// A byte that is not allowed in a URL unescaped, or that needs a look at its neighbours.
static inline long ek_scan_url(const uint8_t *_Nonnull bytes, long from, long count) {
    EK_SCAN((b <= '#') | (b == '%') | (b == '<') | (b == '>') | ((b >= '[') & (b <= '^')) | (b == '`') |
            ((b >= '{') & (b != '~')))
}

static inline long ek_scan_non_ascii(const uint8_t *_Nonnull bytes, long from, long count) {
    for (; from + 64 <= count; from += 64) {
        ek_block b[4];
        memcpy(b, bytes + from, 64);
        if (ek_first_hit((ek_block)((b[0] | b[1] | b[2] | b[3]) >= 0x80)) < 16) break;
    }
    EK_SCAN(b >= 0x80)
}

/// A byte that is not part of a valid UTF-8 sequence.
long ek_scan_invalid_utf8(const uint8_t *_Nonnull bytes, long from, long count);

// The system's iconv. GNU's header renames its functions by macro, which hides them from Swift.

/// A converter to UTF-8; null when the encoding is unknown.
void *_Nullable ek_iconv_open(const char *_Nonnull name);
void ek_iconv_close(void *_Nonnull converter);
/// With no bytes, flushes the converter. `error` becomes zero, or iconv's `errno`.
ek_progress ek_iconv(void *_Nonnull converter, const uint8_t *_Nullable bytes, long count,
                     uint8_t *_Nullable out, long room, int *_Nonnull error);

#endif
