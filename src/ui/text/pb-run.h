/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What a reply is made of, once its Markdown is read. */

/* How much of a link's address is shown. One can hold a whole picture. */
#define PB_MAX_ADDRESS_CHARS 300

typedef enum
{
  PB_STYLE_BOLD = 1 << 0,
  PB_STYLE_ITALIC = 1 << 1,
  PB_STYLE_STRUCK = 1 << 2,
  PB_STYLE_CODE = 1 << 3,
  PB_STYLE_TITLE = 1 << 4,
  PB_STYLE_HEADING = 1 << 5,
  PB_STYLE_QUOTED = 1 << 6,
  PB_STYLE_SPACED = 1 << 7, /* Its line starts a paragraph, and has room above it. */
  PB_STYLE_MARKED = 1 << 8, /* Its line starts with a list marker and a tab. */
  PB_STYLE_FORMULA = 1 << 9,
  PB_STYLE_DISPLAY = 1 << 10, /* A formula on a line of its own. */
} PbStyle;

/* A stretch of text that looks the same throughout. */
typedef struct
{
  GString *text;
  PbStyle style;
  guint indent;
  guint32 bars; /* a bit for each level of the indent that is a quote */
  char *link;   /* nullable */
  char *tex;    /* nullable: of a formula, whose text is that between dollar signs */
} PbRun;

typedef enum
{
  PB_TEXT_BLOCK_PROSE, /* any number of paragraphs, headings, lists and quotes */
  PB_TEXT_BLOCK_CODE,
  PB_TEXT_BLOCK_TABLE,
  PB_TEXT_BLOCK_RULE,
} PbTextBlockKind;

typedef struct
{
  GPtrArray *runs; /* PbRun */
  float alignment; /* from 0 at the start to 1 at the end */
} PbCell;

typedef struct
{
  PbTextBlockKind kind;
  guint indent;
  GPtrArray *runs; /* PbRun: of prose */
  GString *code;
  char *language;   /* nullable */
  GPtrArray *cells; /* PbCell: of a table, row by row */
  guint n_columns;
} PbTextBlock;

void pb_run_free (gpointer data);
void pb_cell_free (gpointer data);
void pb_text_block_free (gpointer data);

/* Appends to a run's text. A line is laid out as a whole, so a very long one is broken: at a space,
 * if there is one. @column counts the bytes of the line so far. */
void pb_run_append (GString *out, const char *text, gsize length, gsize *column);
/* Whether @run is @start, or that with more text. */
gboolean pb_run_extends (const PbRun *run, const PbRun *start);
/* How many runs are the same at the start of both. */
guint pb_runs_count_equal (GPtrArray *a, GPtrArray *b);

G_END_DECLS
