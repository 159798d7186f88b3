#include <stdbool.h>
#include <stddef.h>

/// The floor: libxml2's push parser with callbacks that do nothing. Returns whether the document is well-formed.
bool floor_parse(const char *_Nullable bytes, size_t count);
