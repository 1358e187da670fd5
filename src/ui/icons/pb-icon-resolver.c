/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/icons/pb-icon-resolver.h"

#include "base/pb-limits.h"
#include "base/pb-paths.h"
#include "servers/pb-icon-mapper.h"
#include "ui/icons/pb-icon-decoder.h"
#include "ui/icons/pb-supplied-icons.h"

static const PbIconLimits trusted_limits = { .max_bytes = 8 * PB_MIB, .max_side = 4096 };

/* An id is any text. With no slash in it, it cannot lead out of the folder. */
static char *
dup_user_path (const char *server_id, const char *extension)
{
  g_autofree char *data_dir = pb_paths_dup_data_dir ();
  g_autofree char *name = g_strconcat (server_id, extension, NULL);

  return g_build_filename (data_dir, "icons", g_strdelimit (name, "/", '_'), NULL);
}

/* Reads one byte past the limit, so that the decoder can tell that the file is too large. */
static GBytes *
read_user_file (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);

  if (stream == NULL)
    return NULL;
  return g_input_stream_read_bytes (G_INPUT_STREAM (stream), trusted_limits.max_bytes + 1, NULL,
                                    error);
}

static GdkTexture *
decode_user_file (const PbIconQuery *query, const char *extension)
{
  g_autofree char *path = dup_user_path (query->server_id, extension);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) image = NULL;
  GdkTexture *texture = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;

  image = read_user_file (path, &error);
  if (image != NULL)
    texture = pb_icon_decode (image, &trusted_limits, query->pixels, &error);
  if (texture == NULL)
    g_message ("Replace or remove the icon %s, which cannot be shown: %s", path, error->message);
  return texture;
}

static GdkTexture *
decode_user_icon (const PbIconQuery *query)
{
  GdkTexture *texture = NULL;

  if (query->server_id == NULL)
    return NULL;
  texture = decode_user_file (query, ".svg");
  return texture != NULL ? texture : decode_user_file (query, ".png");
}

static GdkTexture *
decode_bundled_icon (const char *id, int pixels)
{
  const char *path = pb_icon_mapper_get_resource_path (id);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) image = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, &error);
  GdkTexture *texture =
      image != NULL ? pb_icon_decode (image, &trusted_limits, pixels, &error) : NULL;

  if (texture == NULL)
    g_warning ("Cannot draw the icon %s: %s", id, error->message);
  return texture;
}

PbIcon *
pb_icon_resolve (const PbIconQuery *query)
{
  PbIcon *icon = g_new0 (PbIcon, 1);

  icon->source = PB_ICON_SOURCE_USER;
  icon->texture = decode_user_icon (query);

  if (icon->texture == NULL && pb_icon_mapper_match_server (query->server_id) == NULL)
    {
      icon->source = PB_ICON_SOURCE_SUPPLIED;
      icon->texture = pb_supplied_icons_decode (query->supplied, query->pixels, query->is_dark);
    }
  if (icon->texture == NULL)
    {
      icon->source = PB_ICON_SOURCE_BUNDLED;
      icon->id = pb_icon_mapper_get_id (query->server_id, query->tool_name);
      icon->texture = decode_bundled_icon (icon->id, query->pixels);
    }
  return icon;
}

void
pb_icon_free (PbIcon *icon)
{
  g_clear_object (&icon->texture);
  g_free (icon);
}
