/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/pb-database.h"

#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/pb-migrations.h"

#define BUSY_TIMEOUT_MS 30000
#define WAL_RETRY_MS 10

/* sqlite3_system_errno() misses a failure to write the log. */
static int
get_log_errno (sqlite3 *database)
{
  sqlite3_file *log = NULL;
  int cause = 0;

  sqlite3_file_control (database, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
  if (log != NULL && log->pMethods != NULL)
    log->pMethods->xFileControl (log, SQLITE_FCNTL_LAST_ERRNO, &cause);
  return cause != 0 ? cause : sqlite3_system_errno (database);
}

/* SQLite has no codes of their own for these, which mean that the file is not what its header says.
 */
static gboolean
is_misdescribed (sqlite3 *database)
{
  return sqlite3_errcode (database) == SQLITE_ERROR &&
         g_regex_match_simple ("^(unsupported file format|no such (table|column)|duplicate column)"
                               "|already exists$",
                               sqlite3_errmsg (database), 0, 0);
}

static gboolean
report_failure (sqlite3 *database, GError **error)
{
  int code = sqlite3_errcode (database);
  int cause = code == SQLITE_IOERR ? get_log_errno (database) : sqlite3_system_errno (database);

  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || is_misdescribed (database))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, sqlite3_errmsg (database));
  else if (code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, sqlite3_errmsg (database));
  else if (code == SQLITE_READONLY ||
           (code == SQLITE_CANTOPEN && (cause == EACCES || cause == EROFS)))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                         _ ("the folder or its files are read-only"));
  else if (code == SQLITE_FULL ||
           (code == SQLITE_IOERR && (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("the disk is full"));
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, sqlite3_errmsg (database));
  return FALSE;
}

static gboolean
read_version (sqlite3 *database, guint *version, GError **error)
{
  g_autoptr (sqlite3_stmt) statement =
      pb_database_prepare (database, "PRAGMA user_version", NULL, error);

  if (statement == NULL || !pb_database_step (statement, error))
    return FALSE;

  *version = sqlite3_column_int (statement, 0);
  if (*version <= pb_n_migrations)
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("they were written by a newer version of Plugboard"));
  return FALSE;
}

/* SQLite's busy timeout does not cover this change, which two first runs can try at once. */
static gboolean
use_write_ahead_log (sqlite3 *database, GError **error)
{
  int code = SQLITE_BUSY;

  for (int waited = 0; code == SQLITE_BUSY && waited < BUSY_TIMEOUT_MS;)
    {
      code = sqlite3_exec (database, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
      if (code == SQLITE_BUSY)
        waited += sqlite3_sleep (WAL_RETRY_MS);
    }
  return code == SQLITE_OK || report_failure (database, error);
}

static gboolean
migrate (sqlite3 *database, GError **error)
{
  g_autofree char *finish = g_strdup_printf ("PRAGMA user_version = %u; COMMIT", pb_n_migrations);
  guint version;

  if (!read_version (database, &version, error))
    return FALSE;
  if (version == pb_n_migrations)
    return TRUE;

  /* Only an empty file can be given the means to shrink. */
  if (!pb_database_has_row (database, "SELECT 1 FROM pragma_page_count WHERE page_count > 0",
                            g_variant_new ("()"), NULL) &&
      !pb_database_execute (database, "PRAGMA auto_vacuum = INCREMENTAL", error))
    return FALSE;

  /* Another process may have been quicker, so the version is read again under the lock. */
  if (!use_write_ahead_log (database, error) ||
      !pb_database_execute (database, "BEGIN IMMEDIATE", error) ||
      !read_version (database, &version, error))
    return FALSE;

  for (; version < pb_n_migrations; version++)
    if (!pb_database_execute (database, pb_migrations[version], error))
      return FALSE;
  return pb_database_execute (database, finish, error);
}

static int
bind_value (sqlite3_stmt *statement, int index, GVariant *value)
{
  g_autoptr (GVariant) present = NULL;
  gsize length;

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_INT64))
    return sqlite3_bind_int64 (statement, index, g_variant_get_int64 (value));

  present = g_variant_get_maybe (value);
  if (present == NULL)
    return sqlite3_bind_null (statement, index);

  length = g_variant_get_size (present) - g_variant_is_of_type (present, G_VARIANT_TYPE_STRING);
  return sqlite3_bind_text64 (statement, index, g_variant_get_data (present), length, SQLITE_STATIC,
                              SQLITE_UTF8);
}

static sqlite3 *
connect_to (const char *name, int flags, GError **error)
{
  g_autoptr (sqlite3) database = NULL;

  /* No connection is used by two threads at once. */
  if (sqlite3_open_v2 (name, &database, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
    {
      report_failure (database, error);
      return NULL;
    }
  sqlite3_busy_timeout (database, BUSY_TIMEOUT_MS);
  return g_steal_pointer (&database);
}

static gboolean
set_up (sqlite3 *database, GError **error)
{
  return migrate (database, error) &&
         pb_database_execute (database,
                              "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL;"
                              "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY",
                              error);
}

static gboolean
has_log (const char *path)
{
  g_autofree char *log = g_strconcat (path, "-wal", NULL);
  struct stat status;

  return stat (log, &status) == 0 && status.st_size > 0;
}

sqlite3 *
pb_database_open (const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, PB_DATABASE_NAME, NULL);
  gboolean had_log = has_log (path);
  struct stat status;
  sqlite3 *database;

  if (g_mkdir_with_parents (folder, 0700) != 0 || stat (folder, &status) != 0)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
      return NULL;
    }
  /* The user may have made the folder, to put icons in it. */
  if ((status.st_mode & 0077) != 0)
    chmod (folder, status.st_mode & 0700);
  /* SQLite would only say that there is no such file. */
  if (access (path, F_OK) != 0 && access (folder, W_OK) != 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                           _ ("the folder or its files are read-only"));
      return NULL;
    }

  database = connect_to (path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
  if (database == NULL || set_up (database, error))
    return database;

  if (had_log)
    pb_database_abandon (database);
  else
    sqlite3_close (database);
  return NULL;
}

sqlite3 *
pb_database_open_frozen (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, PB_DATABASE_NAME, NULL);
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);
  g_autofree char *uri = g_strconcat ("file:", escaped, "?immutable=1", NULL);
  g_autoptr (sqlite3) database =
      has_log (path) ? NULL : connect_to (uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);

  return database != NULL && pb_database_is_current (database) ? g_steal_pointer (&database) : NULL;
}

sqlite3 *
pb_database_open_in_memory (GError **error)
{
  g_autoptr (sqlite3) database = connect_to (":memory:", SQLITE_OPEN_READWRITE, error);

  return database != NULL && set_up (database, error) ? g_steal_pointer (&database) : NULL;
}

gboolean
pb_database_is_current (sqlite3 *database)
{
  int has_moved = FALSE;
  guint version;

  sqlite3_file_control (database, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  return !has_moved && read_version (database, &version, NULL) && version == pb_n_migrations;
}

void
pb_database_abandon (sqlite3 *database)
{
  sqlite3_db_config (database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, TRUE, NULL);
  sqlite3_close (database);
}

gboolean
pb_database_execute (sqlite3 *database, const char *sql, GError **error)
{
  return sqlite3_exec (database, sql, NULL, NULL, NULL) == SQLITE_OK ||
         report_failure (database, error);
}

gboolean
pb_database_end (sqlite3 *database, gboolean succeeded, GError **error)
{
  if (succeeded && pb_database_execute (database, "COMMIT", error))
    return TRUE;

  pb_database_execute (database, "ROLLBACK", NULL);
  return FALSE;
}

sqlite3_stmt *
pb_database_prepare (sqlite3 *database, const char *sql, GVariant *values, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = NULL;
  int code = sqlite3_prepare_v2 (database, sql, -1, &statement, NULL);

  for (gsize i = 0; code == SQLITE_OK && values != NULL && i < g_variant_n_children (values); i++)
    {
      g_autoptr (GVariant) value = g_variant_get_child_value (values, i);

      code = bind_value (statement, i + 1, value);
    }

  if (code == SQLITE_OK)
    return g_steal_pointer (&statement);

  report_failure (database, error);
  return NULL;
}

gboolean
pb_database_has_row (sqlite3 *database, const char *sql, GVariant *values, GError **error)
{
  g_autoptr (GVariant) kept = g_variant_ref_sink (values);
  g_autoptr (sqlite3_stmt) statement = pb_database_prepare (database, sql, kept, error);

  return statement != NULL && pb_database_step (statement, error);
}

gboolean
pb_database_change (sqlite3 *database, const char *sql, GVariant *values, GError **error)
{
  GError *failure = NULL;

  pb_database_has_row (database, sql, values, &failure);
  return pb_database_pass_on (failure, error);
}

gboolean
pb_database_step (sqlite3_stmt *statement, GError **error)
{
  int code = sqlite3_step (statement);

  if (code != SQLITE_ROW && code != SQLITE_DONE)
    report_failure (sqlite3_db_handle (statement), error);
  return code == SQLITE_ROW;
}

const char *
pb_database_get_text (sqlite3_stmt *statement, int column)
{
  const char *text = (const char *) sqlite3_column_text (statement, column);
  g_autofree char *mended = NULL;

  if (text == NULL || g_utf8_validate (text, -1, NULL))
    return text;

  /* SQLite does not notice damage within a value. It is rare enough to keep each mended text. */
  mended = g_utf8_make_valid (text, -1);
  return g_intern_string (mended);
}

char *
pb_database_dup_valid_text (sqlite3_stmt *statement, int column)
{
  const char *text = (const char *) sqlite3_column_text (statement, column);

  return g_utf8_make_valid (text != NULL ? text : "", -1);
}

gboolean
pb_database_pass_on (GError *failure, GError **error)
{
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}
