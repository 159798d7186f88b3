#include <sqlite3.h>

// Swift cannot call a function that takes a variable number of arguments.
static inline int ek_sqlite_set_defensive(sqlite3 *db, int is_defensive) {
    return sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, is_defensive, (int *)0);
}
