// The system calls of the `episodes` command that Swift cannot make portably.

/// Asks the allocator to keep some freed memory, rather than fetch it from the kernel again for every feed.
void ek_keep_freed_memory(void);

/// The columns of the terminal at standard output, or zero.
int ek_terminal_columns(void);

/// The columns that a Unicode scalar takes, by `wcwidth`. The user's locale makes no difference.
int ek_scalar_columns(unsigned scalar);
