/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-image-decoder.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"

/* Graphics cards refuse a larger texture. */
#define MAX_SIDE 8192
#define MEGAPIXEL 1000000

/* The data chooses among these decoders only: the system has many, some of them little tested. */
static const char *
find_format (GBytes *bytes)
{
  static const struct
  {
    const char *signature;
    const char *name;
  } formats[] = {
    { "\x89PNG", "png" },
    { "\xff\xd8\xff", "jpeg" },
    { "GIF8", "gif" },
    { "RIFF", "webp" },
  };
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; size > 4 && i < G_N_ELEMENTS (formats); i++)
    if (memcmp (data, formats[i].signature, strlen (formats[i].signature)) == 0)
      return formats[i].name;
  return NULL;
}

static void
size_prepared_cb (GdkPixbufLoader *loader, int width, int height, gboolean *is_too_large)
{
  double scale = (double) MAX_SIDE / MAX (width, height);

  *is_too_large = (gint64) width * height > (gint64) PB_LIMIT_IMAGE_MEGAPIXELS * MEGAPIXEL;
  if (*is_too_large)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
  else if (scale < 1)
    gdk_pixbuf_loader_set_size (loader, MAX (1, width * scale), MAX (1, height * scale));
}

static GdkTexture *
create_texture (GdkPixbuf *decoded)
{
  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation (decoded);
  g_autoptr (GBytes) pixels = gdk_pixbuf_read_pixel_bytes (upright);

  return gdk_memory_texture_new (gdk_pixbuf_get_width (upright), gdk_pixbuf_get_height (upright),
                                 gdk_pixbuf_get_has_alpha (upright) ? GDK_MEMORY_R8G8B8A8
                                                                    : GDK_MEMORY_R8G8B8,
                                 pixels, gdk_pixbuf_get_rowstride (upright));
}

GdkTexture *
pb_image_decode (GBytes *bytes, GError **error)
{
  const char *format = find_format (bytes);
  g_autoptr (GdkPixbufLoader) loader =
      format != NULL ? gdk_pixbuf_loader_new_with_type (format, NULL) : NULL;
  gboolean is_too_large = FALSE;

  if (loader != NULL)
    {
      g_signal_connect (loader, "size-prepared", G_CALLBACK (size_prepared_cb), &is_too_large);
      if (gdk_pixbuf_loader_write_bytes (loader, bytes, NULL) &&
          gdk_pixbuf_loader_close (loader, NULL) && !is_too_large &&
          gdk_pixbuf_loader_get_pixbuf (loader) != NULL)
        return create_texture (gdk_pixbuf_loader_get_pixbuf (loader));
    }

  if (is_too_large)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("This image is larger than the limit of %d megapixels. Save it to open it in "
                    "another app."),
                 PB_LIMIT_IMAGE_MEGAPIXELS);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("This image is damaged, or in a format that cannot be shown. Save it "
                            "to open it in another app."));
  return NULL;
}
