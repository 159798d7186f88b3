#include "CByteScan.h"

#define IS_TRAIL(byte) (((byte) & 0xC0) == 0x80)

// The ranges are those of the Unicode Standard's table 3-7, "Well-Formed UTF-8 Byte Sequences".
long ek_scan_invalid_utf8(const uint8_t *bytes, long from, long count) {
    while ((from = ek_scan_non_ascii(bytes, from, count)) < count) {
        do {
            const uint8_t *next = bytes + from;
            long left = count - from;
            if (next[0] >= 0xE0 && next[0] <= 0xEF) {
                if (left < 3 || !IS_TRAIL(next[1]) || !IS_TRAIL(next[2])) return from;
                if ((next[0] == 0xE0 && next[1] < 0xA0) || (next[0] == 0xED && next[1] > 0x9F)) return from;
                from += 3;
            } else if (next[0] >= 0xC2 && next[0] <= 0xDF) {
                if (left < 2 || !IS_TRAIL(next[1])) return from;
                from += 2;
            } else if (next[0] >= 0xF0 && next[0] <= 0xF4) {
                if (left < 4 || !IS_TRAIL(next[1]) || !IS_TRAIL(next[2]) || !IS_TRAIL(next[3])) return from;
                if ((next[0] == 0xF0 && next[1] < 0x90) || (next[0] == 0xF4 && next[1] > 0x8F)) return from;
                from += 4;
            } else {
                return from;
            }
        } while (from < count && bytes[from] >= 0x80);
    }
    return count;
}
