/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-markdown.h"

#include <md4c.h>

#include "base/pb-text.h"
#include "ui/text/pb-entity.h"
#include "ui/text/pb-markdown-source.h"

#define MAX_NESTING 31
/* A longer one reaches past the tab stop. */
#define MAX_HANGING_NUMBER 99

static const PbStyle span_styles[] = { [MD_SPAN_EM] = PB_STYLE_ITALIC,
                                       [MD_SPAN_STRONG] = PB_STYLE_BOLD,
                                       [MD_SPAN_CODE] = PB_STYLE_CODE,
                                       [MD_SPAN_DEL] = PB_STYLE_STRUCK };

typedef struct
{
  gboolean ordered;
  guint next_number;
  gboolean tight;
} List;

typedef struct
{
  GPtrArray *blocks;
  PbTextBlock *block; /* The one that takes text, or NULL. */
  GPtrArray *runs;    /* Where its text goes. */

  GArray *lists;
  guint quotes;
  guint32 bars;
  PbStyle block_style;
  PbStyle line_style;
  gboolean line_pending; /* The next text starts a line. */
  GString *marker;       /* What that line starts with. */

  /* md4c can leave a span that it has not entered, and the other way round. So they are counted. */
  guint open_spans[G_N_ELEMENTS (span_styles)];
  char *link;
  guint link_depth;
  gboolean link_is_blank;

  GArray *formulas;
  gsize column;
} Parser;

static void
append_decoded (GString *out, MD_TEXTTYPE type, const char *text, gsize length)
{
  if (type == MD_TEXT_ENTITY)
    pb_entity_append (out, text, length);
  else
    g_string_append_len (out, text, length);
}

static char *
dup_attribute (const MD_ATTRIBUTE *attribute)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; attribute->size > 0 && attribute->substr_offsets[i] < attribute->size; i++)
    append_decoded (out, attribute->substr_types[i], attribute->text + attribute->substr_offsets[i],
                    attribute->substr_offsets[i + 1] - attribute->substr_offsets[i]);
  return g_string_free (out, FALSE);
}

static guint
get_indent (const Parser *parser)
{
  return MIN (parser->lists->len + parser->quotes, MAX_NESTING);
}

static List *
get_list (const Parser *parser)
{
  return &g_array_index (parser->lists, List, parser->lists->len - 1);
}

static PbTextBlock *
add_block (Parser *parser, PbTextBlockKind kind)
{
  PbTextBlock *block = g_new0 (PbTextBlock, 1);

  block->kind = kind;
  block->indent = kind == PB_TEXT_BLOCK_PROSE ? 0 : get_indent (parser);
  block->runs = g_ptr_array_new_with_free_func (pb_run_free);
  block->cells = g_ptr_array_new_with_free_func (pb_cell_free);
  block->code = g_string_new (NULL);
  g_ptr_array_add (parser->blocks, block);

  parser->block = block;
  parser->runs = block->runs;
  return block;
}

/* The run that has this look, which is the last one or a new one. */
static PbRun *
get_run (Parser *parser, PbStyle span_style, const char *link)
{
  PbStyle style = span_style | parser->block_style | parser->line_style |
                  (parser->quotes > 0 ? PB_STYLE_QUOTED : 0);
  PbRun *run = parser->runs->len > 0 ? parser->runs->pdata[parser->runs->len - 1] : NULL;

  if (run == NULL || run->style != style || run->indent != get_indent (parser) ||
      g_strcmp0 (run->link, link) != 0 || run->tex != NULL ||
      (run->text->len > 0 && run->text->str[run->text->len - 1] == '\n'))
    {
      run = g_new (PbRun, 1);
      *run =
          (PbRun){ g_string_new (NULL), style, get_indent (parser), parser->bars, g_strdup (link) };
      g_ptr_array_add (parser->runs, run);
    }
  return run;
}

static void
end_line (Parser *parser)
{
  PbRun *last = parser->runs->pdata[parser->runs->len - 1];

  if (last->tex != NULL)
    {
      last =
          g_memdup2 (&(PbRun){ g_string_new (NULL), 0, last->indent, last->bars }, sizeof (PbRun));
      g_ptr_array_add (parser->runs, last);
    }
  g_string_append_c (last->text, '\n');
}

static void
plan_line (Parser *parser, gboolean spaced)
{
  if (!parser->line_pending)
    parser->line_style = 0;
  parser->line_style |= spaced ? PB_STYLE_SPACED : 0;
  parser->line_pending = TRUE;
}

/* Lines are begun only when text comes, so that prose never ends in an empty one. */
static void
begin_planned_line (Parser *parser)
{
  if (parser->block == NULL)
    add_block (parser, PB_TEXT_BLOCK_PROSE);
  if (!parser->line_pending || parser->block->kind != PB_TEXT_BLOCK_PROSE)
    return;

  if (parser->runs->len > 0)
    end_line (parser);
  else
    parser->line_style &= ~PB_STYLE_SPACED;

  if (parser->marker->len > 0)
    {
      parser->line_style |= PB_STYLE_MARKED;
      g_string_append (get_run (parser, 0, NULL)->text, parser->marker->str);
      g_string_truncate (parser->marker, 0);
    }
  parser->line_pending = FALSE;
  parser->column = 0;
}

static void
flush_marker (Parser *parser)
{
  if (parser->marker->len > 0)
    begin_planned_line (parser);
}

static void
enter_item (Parser *parser, const MD_BLOCK_LI_DETAIL *item)
{
  List *list = get_list (parser);

  plan_line (parser, !list->tight);
  if (item->is_task)
    g_string_assign (parser->marker, item->task_mark == ' ' ? "☐\t" : "☑\t");
  else if (list->ordered)
    g_string_printf (parser->marker, "%u.%c", list->next_number,
                     list->next_number <= MAX_HANGING_NUMBER ? '\t' : ' ');
  else
    g_string_assign (parser->marker, parser->lists->len % 2 == 1 ? "•\t" : "◦\t");
  list->next_number++;
}

static void
enter_list (Parser *parser, List list)
{
  flush_marker (parser);
  plan_line (parser, parser->lists->len == 0);
  g_array_append_val (parser->lists, list);
}

static void
enter_cell (Parser *parser, const MD_BLOCK_TD_DETAIL *detail, gboolean is_header)
{
  PbCell *cell = g_new (PbCell, 1);

  *cell = (PbCell){ g_ptr_array_new_with_free_func (pb_run_free),
                    detail->align == MD_ALIGN_RIGHT    ? 1
                    : detail->align == MD_ALIGN_CENTER ? 0.5
                                                       : 0 };
  g_ptr_array_add (parser->block->cells, cell);
  parser->block->n_columns += is_header;
  parser->block_style = is_header ? PB_STYLE_BOLD : 0;
  parser->runs = cell->runs;
  parser->column = 0;
}

static void
close_spans (Parser *parser)
{
  memset (parser->open_spans, 0, sizeof parser->open_spans);
  parser->link_depth = 0;
  g_clear_pointer (&parser->link, g_free);
}

static int
enter_block_cb (MD_BLOCKTYPE type, void *detail, void *user_data)
{
  Parser *parser = user_data;
  const MD_BLOCK_OL_DETAIL *numbered = detail;
  const MD_BLOCK_H_DETAIL *heading = detail;

  close_spans (parser);
  if (type == MD_BLOCK_CODE || type == MD_BLOCK_TABLE || type == MD_BLOCK_HR)
    flush_marker (parser);

  switch (type)
    {
    case MD_BLOCK_QUOTE:
      flush_marker (parser);
      parser->bars |= 1u << get_indent (parser);
      parser->quotes++;
      break;
    case MD_BLOCK_UL:
      enter_list (parser, (List){ FALSE, 0, ((MD_BLOCK_UL_DETAIL *) detail)->is_tight });
      break;
    case MD_BLOCK_OL:
      enter_list (parser, (List){ TRUE, numbered->start, numbered->is_tight });
      break;
    case MD_BLOCK_LI:
      enter_item (parser, detail);
      break;
    case MD_BLOCK_H:
      parser->block_style = PB_STYLE_BOLD | (heading->level == 1   ? PB_STYLE_TITLE
                                             : heading->level == 2 ? PB_STYLE_HEADING
                                                                   : 0);
      plan_line (parser, TRUE);
      break;
    case MD_BLOCK_P:
      plan_line (parser, TRUE);
      break;
    case MD_BLOCK_CODE:
      add_block (parser, PB_TEXT_BLOCK_CODE)->language =
          dup_attribute (&((MD_BLOCK_CODE_DETAIL *) detail)->lang);
      break;
    case MD_BLOCK_TABLE:
      add_block (parser, PB_TEXT_BLOCK_TABLE);
      break;
    case MD_BLOCK_HR:
      add_block (parser, PB_TEXT_BLOCK_RULE);
      break;
    case MD_BLOCK_TH:
    case MD_BLOCK_TD:
      enter_cell (parser, detail, type == MD_BLOCK_TH);
      break;
    default:
      break;
    }
  return 0;
}

static int
leave_block_cb (MD_BLOCKTYPE type, void *detail, void *user_data)
{
  Parser *parser = user_data;

  parser->block_style = 0;
  close_spans (parser);
  if (type == MD_BLOCK_QUOTE)
    {
      parser->quotes--;
      parser->bars &= ~(1u << get_indent (parser));
    }
  else if (type == MD_BLOCK_LI)
    flush_marker (parser);
  else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size (parser->lists, parser->lists->len - 1);
  else if (type == MD_BLOCK_CODE || type == MD_BLOCK_TABLE || type == MD_BLOCK_HR)
    parser->block = NULL;
  plan_line (parser, FALSE);
  return 0;
}

static void
add_words (Parser *parser, const char *text, gsize length)
{
  PbStyle style = 0;

  /* Such as the space after a formula that has a line of its own. */
  while (length > 0 && *text == ' ' && parser->line_pending && parser->block != NULL &&
         parser->block->kind == PB_TEXT_BLOCK_PROSE && parser->open_spans[MD_SPAN_CODE] == 0)
    text++, length--;
  if (length == 0)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (span_styles); i++)
    style |= parser->open_spans[i] > 0 ? span_styles[i] : 0;
  begin_planned_line (parser);
  pb_run_append (get_run (parser, style, parser->link)->text, text, length, &parser->column);
}

static void
add_formula (Parser *parser, const PbTex *formula)
{
  const char *dollars = formula->is_display ? "$$" : "$";
  PbRun *run;

  if (formula->is_display)
    plan_line (parser, TRUE);
  begin_planned_line (parser);
  run = get_run (parser, formula->is_display ? PB_STYLE_DISPLAY : PB_STYLE_FORMULA, parser->link);
  run->tex = g_strdup (formula->tex);
  g_string_printf (run->text, "%s%s%s", dollars, formula->tex, dollars);
  if (formula->is_display)
    plan_line (parser, TRUE);
}

static void
add_text (Parser *parser, const char *text, const char *end)
{
  const gsize mark_length = strlen (PB_FORMULA_MARK);
  const char *mark;

  while ((mark = memmem (text, end - text, PB_FORMULA_MARK, mark_length)) != NULL)
    {
      char *after;
      guint64 number = g_ascii_strtoull (mark + mark_length, &after, 10);

      add_words (parser, text, mark - text);
      if (number < parser->formulas->len)
        add_formula (parser, &g_array_index (parser->formulas, PbTex, number));
      text = MIN (after + mark_length, end);
    }
  add_words (parser, text, end - text);
}

static int
enter_span_cb (MD_SPANTYPE type, void *detail, void *user_data)
{
  Parser *parser = user_data;

  if (type < G_N_ELEMENTS (span_styles))
    parser->open_spans[type]++;
  parser->link_is_blank |= type == MD_SPAN_A || type == MD_SPAN_IMG;
  if ((type == MD_SPAN_A || type == MD_SPAN_IMG) && parser->link_depth++ == 0)
    parser->link = dup_attribute (type == MD_SPAN_A ? &((MD_SPAN_A_DETAIL *) detail)->href
                                                    : &((MD_SPAN_IMG_DETAIL *) detail)->src);
  return 0;
}

static int
leave_span_cb (MD_SPANTYPE type, void *detail, void *user_data)
{
  Parser *parser = user_data;

  if (type < G_N_ELEMENTS (span_styles) && parser->open_spans[type] > 0)
    parser->open_spans[type]--;
  if ((type == MD_SPAN_A || type == MD_SPAN_IMG) && parser->link_depth > 0 &&
      --parser->link_depth == 0)
    {
      g_autofree char *shown = parser->link_is_blank
                                   ? pb_text_summarize (parser->link, PB_MAX_ADDRESS_CHARS)
                                   : g_strdup ("");

      add_words (parser, shown, strlen (shown));
      g_clear_pointer (&parser->link, g_free);
    }
  return 0;
}

static int
text_cb (MD_TEXTTYPE type, const char *text, MD_SIZE length, void *user_data)
{
  Parser *parser = user_data;

  /* Models mean their line breaks, so soft ones are kept too. */
  if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR)
    {
      plan_line (parser, FALSE);
      return 0;
    }

  parser->link_is_blank = FALSE;
  if (parser->block != NULL && parser->block->kind == PB_TEXT_BLOCK_CODE)
    g_string_append_len (parser->block->code, text, length);
  else if (type == MD_TEXT_ENTITY)
    {
      g_autoptr (GString) decoded = g_string_new (NULL);

      pb_entity_append (decoded, text, length);
      add_words (parser, decoded->str, decoded->len);
    }
  else if (type == MD_TEXT_CODE && parser->block != NULL &&
           parser->block->kind == PB_TEXT_BLOCK_TABLE)
    {
      g_autoptr (GString) code = g_string_new_len (text, length);

      /* In a table a bar is escaped even within code. */
      g_string_replace (code, "\\|", "|", 0);
      add_text (parser, code->str, code->str + code->len);
    }
  else
    add_text (parser, text, text + length);
  return 0;
}

GPtrArray *
pb_markdown_parse (const char *text)
{
  static const MD_PARSER callbacks = {
    .flags = PB_MARKDOWN_FLAGS,
    .enter_block = enter_block_cb,
    .leave_block = leave_block_cb,
    .enter_span = enter_span_cb,
    .leave_span = leave_span_cb,
    .text = text_cb,
  };
  g_autoptr (GArray) lists = g_array_new (FALSE, FALSE, sizeof (List));
  g_autoptr (GString) marker = g_string_new (NULL);
  g_autoptr (GArray) formulas = NULL;
  g_autofree char *source = pb_markdown_source_prepare (text, &formulas);
  Parser parser = {
    .blocks = g_ptr_array_new_with_free_func (pb_text_block_free),
    .lists = lists,
    .marker = marker,
    .formulas = formulas,
  };

  md_parse (source, strlen (source), &callbacks, &parser);
  g_free (parser.link);
  return parser.blocks;
}
