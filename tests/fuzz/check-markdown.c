/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "parsers.h"

#include "ui/text/pb-markdown-source.h"
#include "ui/text/pb-markdown-tail.h"
#include "ui/text/pb-markdown.h"

static void
check_runs (GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++)
    {
      const PbRun *run = runs->pdata[i];

      g_assert_true (g_utf8_validate_len (run->text->str, run->text->len, NULL));
      assert_utf8 (run->link);
      assert_utf8 (run->tex);
    }
}

/* What the widgets rely on. */
static void
check_block (const PbTextBlock *block)
{
  if (block->kind == PB_TEXT_BLOCK_PROSE)
    check_runs (block->runs);
  if (block->kind == PB_TEXT_BLOCK_CODE)
    {
      g_assert_true (g_utf8_validate_len (block->code->str, block->code->len, NULL));
      assert_utf8 (block->language);
    }
  if (block->kind == PB_TEXT_BLOCK_TABLE)
    {
      g_assert_cmpuint (block->n_columns, >, 0);
      g_assert_cmpuint (block->cells->len % block->n_columns, ==, 0);
      for (guint i = 0; i < block->cells->len; i++)
        check_runs (((PbCell *) block->cells->pdata[i])->runs);
    }
}

static void
check_text (const char *text)
{
  g_autoptr (GPtrArray) blocks = pb_markdown_parse (text);

  for (guint i = 0; i < blocks->len; i++)
    check_block (blocks->pdata[i]);
}

/* In a fence that is longer than any of its own, a text is shown as it is. */
static void
check_as_code (const char *text)
{
  g_autofree char *code = g_strconcat (text, "\n", NULL);
  g_autofree char *fenced = g_strconcat ("````````\n", code, "````````\n", NULL);
  g_autoptr (GPtrArray) blocks = pb_markdown_parse (fenced);

  /* md4c changes line ends, and tabs that indent. */
  if (strstr (text, "````````") != NULL || strpbrk (text, "\r\t") != NULL ||
      strstr (text, PB_FORMULA_MARK) != NULL)
    return;

  g_assert_cmpuint (blocks->len, ==, 1);
  g_assert_cmpstr (((PbTextBlock *) blocks->pdata[0])->code->str, ==, code);
}

void
check_markdown (GBytes *input)
{
  g_autofree char *text = dup_valid_text (input);
  g_autofree char *mended = pb_markdown_tail_mend (text);

  assert_utf8 (mended);
  check_text (text);
  check_text (mended);
  check_as_code (text);
}
