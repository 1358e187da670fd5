/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-markdown-tail.h"
#include "ui/text/pb-markdown.h"

static char *
join_runs (GPtrArray *runs)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < runs->len; i++)
    g_string_append (text, ((PbRun *) runs->pdata[i])->text->str);
  return g_string_free (text, FALSE);
}

static void
assert_prose (const char *markdown, const char *expected)
{
  g_autoptr (GPtrArray) blocks = pb_markdown_parse (markdown);
  g_autofree char *text = NULL;

  g_assert_cmpuint (blocks->len, ==, 1);
  text = join_runs (((PbTextBlock *) blocks->pdata[0])->runs);
  g_assert_cmpstr (text, ==, expected);
}

static const PbRun *
find_run (GPtrArray *blocks, const char *start)
{
  GPtrArray *runs = ((PbTextBlock *) blocks->pdata[0])->runs;

  for (guint i = 0; i < runs->len; i++)
    if (g_str_has_prefix (((PbRun *) runs->pdata[i])->text->str, start))
      return runs->pdata[i];
  g_error ("No run starts with %s", start);
}

static void
test_prose (void)
{
  assert_prose ("# One\n\ntwo\nthree\n\n> four\n", "One\ntwo\nthree\nfour");
  assert_prose ("3. a\n4. b\n   - c\n   - [x] d\n5.\n", "3.\ta\n4.\tb\n◦\tc\n☑\td\n5.\t");
  assert_prose ("99. a\n100. b", "99.\ta\n100. b");
  assert_prose ("<script>x</script> &amp; &#x41;&#66; &#0; &unknown;",
                "<script>x</script> & AB \uFFFD &unknown;");
  assert_prose ("&auml;&hearts;&NotEqualTilde; &amp;lt; &lt;p&gt;", "ä♥≂̸ &lt; <p>");
  assert_prose ("![](https://example.org/p.png) [a][b]\n\n[b]: /c", "https://example.org/p.png a");
}

static void
test_styles_and_links (void)
{
  g_autoptr (GPtrArray) blocks =
      pb_markdown_parse ("**bold *both* again** plain [link](https://example.org/?a&amp;b) "
                         "![picture](https://example.org/p.png)");
  g_autofree char *bytes = g_strnfill (100000, 'A');
  g_autofree char *picture = g_strdup_printf ("![](data:image/png;base64,%s)", bytes);
  g_autoptr (GPtrArray) inlined = pb_markdown_parse (picture);

  g_assert_cmpuint (find_run (inlined, "data:")->text->len, <, 400);
  g_assert_cmpuint (find_run (blocks, "both")->style, ==, PB_STYLE_BOLD | PB_STYLE_ITALIC);
  g_assert_cmpuint (find_run (blocks, " again")->style, ==, PB_STYLE_BOLD);
  g_assert_cmpuint (find_run (blocks, " plain")->style, ==, 0);
  g_assert_cmpstr (find_run (blocks, "link")->link, ==, "https://example.org/?a&b");
  g_assert_cmpstr (find_run (blocks, "picture")->link, ==, "https://example.org/p.png");
}

static void
test_code_and_tables (void)
{
  g_autoptr (GPtrArray) blocks = pb_markdown_parse (
      "- item\n  ```c\n  a<b;\n  ```\n\n| x | y |\n|---|--:|\n| 1 | `2\\|3` |\n\nend");
  const PbTextBlock *code = blocks->pdata[1];
  const PbTextBlock *table = blocks->pdata[2];
  const PbCell *last = table->cells->pdata[3];
  g_autofree char *text = join_runs (last->runs);

  g_assert_cmpuint (blocks->len, ==, 4);
  g_assert_cmpstr (code->code->str, ==, "a<b;\n");
  g_assert_cmpstr (code->language, ==, "c");
  g_assert_cmpuint (code->indent, ==, 1);
  g_assert_cmpuint (table->n_columns, ==, 2);
  g_assert_cmpstr (text, ==, "2|3");
  g_assert_cmpfloat (last->alignment, ==, 1);
}

static void
test_short_table_rules (void)
{
  static const char *const tables[] = { "|a|b|\n|-|-|\n|1|-|", "a|b\n:-|-:\n1|-",
                                        "> |a|b|\n> |-|-|\n> |-|-|",
                                        "|a|b|\r\n|-|-|\r\n|-|-|\r\n" };
  g_autoptr (GPtrArray) code = pb_markdown_parse ("```\n|a|b|\n|-|-|\n```");

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (GPtrArray) blocks = pb_markdown_parse (tables[i]);
      const PbTextBlock *table = blocks->pdata[0];
      g_autofree char *last = NULL;

      g_assert_cmpuint (table->cells->len, ==, 4);
      last = join_runs (((PbCell *) table->cells->pdata[3])->runs);
      g_assert_cmpstr (last, ==, "-");
    }
  g_assert_cmpstr (((PbTextBlock *) code->pdata[0])->code->str, ==, "|a|b|\n|-|-|\n");
}

static void
append_formulas (GString *found, GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++)
    {
      const PbRun *run = runs->pdata[i];

      if (run->tex != NULL)
        g_string_append_printf (found, (run->style & PB_STYLE_DISPLAY) != 0 ? "[%s]" : "(%s)",
                                run->tex);
    }
}

static void
test_formulas (void)
{
  static const char *const cases[][2] = {
    { "$x$, $2x$ and **$a_1 * b_2 * c$**", "(x)(2x)(a_1 * b_2 * c)" },
    { "the $n$th of $5$, $ x^2 $, $[0, 1)$ and $α$", "(n)(5)(x^2)([0, 1))(α)" },
    { "\\(a\\\\b\\) \\[ c \\]", "(a\\\\b)[c]" },
    { "$$\na\n=\n- b\n$$", "[a = - b]" },
    { "> $$\n> a^2\n> $$", "[a^2]" },
    { "1. item\n   \\[\n   x\n   \\]", "[x]" },
    { "\\begin{align*}a\\end{align*}", "[\\begin{align*}a\\end{align*}]" },
    { "|a|b|\n|-|-|\n|$|x|$|$\\$5$|", "(|x|)(\\$5)" },
    { "|a|b|c|\n|-|-|-|\n|$3|$x$|$P(A|B)$|\n|$a|$y$|", "(x)(P(A|B))(y)" },
    { "$$\na % first\n+ 5\\% + 6%\n$$", "[a  + 5\\% + 6%]" },
    { "\\begin{pmatrix}a\\end{pmatrix}", "[\\begin{pmatrix}a\\end{pmatrix}]" },
    { "So:\n```math\na\n= b\n```\nand $c$", "[a = b](c)" },
    { "> ```math\n> a^2\n> ```\n\n- b\n  ```math\r\n  c\r\n  ```", "[a^2][c]" },
    { "```mathematica\na\n```\n\n````\n```math\nb\n```\n````\n\nsee ```math c```", "" },
    { "```math\na\n\nb\n```\n\n```math\n```\n\n```math\nc", "" },
    { "It is $5, so $x = 5$.", "(x = 5)" },
    { "面积是$S$平方米", "(S)" },
    { "$5 or $10, $5-$10, $5–$10, $5/$6, $1,000.50 ($20)", "" },
    { "US$5 and A$ 7, 5$ or 6$, $2 or 3$, $ 5 and $ 6", "" },
    { "**$5** and **$**, $5k–$ more", "" },
    { "|a|b|\n|-|-|\n| $5 | 6$ |\n|$5|$6|", "" },
    { "Cheap ($), fair ($$) or dear ($$$)", "" },
    { "$HOME/$USER and $PATH:$(pwd), \\$x\\$", "" },
    { "`$x$` and $a `b$`\n\n```\n$$y$$\n```\n\n    $z$", "" },
    { "\\[1\\] https://example.org/$a$ $a\n\nb$", "" },
    { "\xef\xb7\x90"
      "0\xef\xb7\x90 $x$",
      "(x)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) blocks = pb_markdown_parse (cases[i][0]);
      g_autoptr (GString) found = g_string_new (NULL);

      for (guint j = 0; j < blocks->len; j++)
        {
          const PbTextBlock *block = blocks->pdata[j];

          append_formulas (found, block->runs);
          for (guint k = 0; k < block->cells->len; k++)
            append_formulas (found, ((PbCell *) block->cells->pdata[k])->runs);
        }
      if (!g_str_equal (found->str, cases[i][1]))
        g_test_fail_printf ("%s gave %s", cases[i][0], found->str);
    }
  assert_prose ("a $$x$$ b $$y$$ $$z$$", "a \n$$x$$\nb \n$$y$$\n$$z$$");
  assert_prose ("a \\(x\\) b\n$$y$$\nc $5", "a $x$ b\n$$y$$\nc $5");
}

static void
test_unfinished_ends (void)
{
  static const char *const cases[][2] = {
    { "a **b", "a **b**" },
    { "a **b*", "a **b**" },
    { "a **", "a" },
    { "a **b** `c", "a **b** `c`" },
    { "2 ** 3", "2 ** 3" },
    { "see [this](https://exa", "see this" },
    { "a\n$$\n\\frac{x", "a\n" },
    { "a\n\\[ x \\\\[2pt] y", "a\n" },
    { "$$\nx\n$$\nb", "$$\nx\n$$\nb" },
    { "a $$\nx\n$$\n\nfair ($$) b", "a $$\nx\n$$\n\nfair ($$) b" },
    { "a\n```math\n\\frac{x", "a\n" },
    { "```math\nx\n```\nb", "```math\nx\n```\nb" },
    { "a\n-", "a\n" },
    { "a\n```pyt", "a\n" },
    { "```\na ** `b", "```\na ** `b" },
    { "```\na\n``", "```\na\n" },
    { "a\n\n|b|c|\n|-", "a\n\n" },
    { "|b|c|\n|-|-|\n|d", "|b|c|\n|-|-|\n|d" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *mended = pb_markdown_tail_mend (cases[i][0]);

      g_assert_cmpstr (mended, ==, cases[i][1]);
    }
}

static void
test_long_lines (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) blocks = NULL;
  g_autofree char *shown = NULL;
  g_autofree char *joined = NULL;
  g_auto (GStrv) lines = NULL;

  for (int i = 0; i < 8000; i++)
    g_string_append (text, i < 4000 ? "word " : "語");
  blocks = pb_markdown_parse (text->str);
  shown = join_runs (((PbTextBlock *) blocks->pdata[0])->runs);
  lines = g_strsplit (shown, "\n", -1);
  joined = g_strjoinv ("", lines);

  g_assert_true (g_utf8_validate (shown, -1, NULL));
  g_assert_true (g_str_has_suffix (lines[0], "word "));
  g_assert_cmpstr (joined, ==, text->str);
  for (char **line = lines; *line != NULL; line++)
    g_assert_cmpuint (strlen (*line), <, 6010);
}

/* A reply is parsed again and again while it streams. */
static void
test_every_prefix (void)
{
  const char *whole =
      "# H\n1. **a [b](c)**\n   > q\n   ```\n   x\n   ```\n---\n|a|b|\n|-|-|\n|`c`|~~d~~|\n\n"
      "$$\n\\frac{a}{b}\n$$ \\(c\\) $d$ \\";

  for (gsize length = 3; length <= strlen (whole); length++)
    {
      g_autofree char *prefix = g_strndup (whole, length);
      g_autofree char *mended = pb_markdown_tail_mend (prefix);
      g_autoptr (GPtrArray) blocks = pb_markdown_parse (mended);

      g_assert_cmpuint (find_run (blocks, "H")->style, ==, PB_STYLE_BOLD | PB_STYLE_TITLE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/markdown/prose", test_prose);
  g_test_add_func ("/markdown/styles-and-links", test_styles_and_links);
  g_test_add_func ("/markdown/code-and-tables", test_code_and_tables);
  g_test_add_func ("/markdown/short-table-rules", test_short_table_rules);
  g_test_add_func ("/markdown/formulas", test_formulas);
  g_test_add_func ("/markdown/unfinished-ends", test_unfinished_ends);
  g_test_add_func ("/markdown/long-lines", test_long_lines);
  g_test_add_func ("/markdown/every-prefix", test_every_prefix);
  return g_test_run ();
}
