/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "models/pb-sent-request.h"

#include "base/pb-mask.h"

#define MAX_EARLIER_BYTES ((gsize) 4 * 1024 * 1024)

#define BODY_KEY "sent-request"
/* On a message that has lost its request, as have all before it. */
#define DROPPED_KEY "sent-request-dropped"

/* A key travels in a header or the address, but a user can paste it, and a tool can read it from a
 * file. */
static GBytes *
mask_keys (GBytes *body, const PbEndpoint *endpoint)
{
  g_autoptr (PbMask) mask = pb_mask_new ();
  g_auto (GStrv) in_address =
      pb_mask_find_secrets ((const char *const[]){ endpoint->base_url, NULL });
  gsize size = g_bytes_get_size (body);
  char *text = g_memdup2 (g_bytes_get_data (body, NULL), size);

  pb_mask_add (mask, endpoint->key);
  for (char **key = in_address; *key != NULL; key++)
    pb_mask_add (mask, *key);
  pb_mask_apply (mask, text, size);
  return g_bytes_new_take (text, size);
}

void
pb_sent_request_keep (PbMessage *reply,
                      GListModel *history,
                      GBytes *body,
                      const PbEndpoint *endpoint)
{
  gsize total = 0;

  g_object_set_data_full (G_OBJECT (reply), BODY_KEY, mask_keys (body, endpoint),
                          (GDestroyNotify) g_bytes_unref);

  for (guint i = g_list_model_get_n_items (history); i > 0; i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (history, i - 1);
      GBytes *earlier = message != reply ? pb_sent_request_get (message) : NULL;

      if (g_object_get_data (G_OBJECT (message), DROPPED_KEY) != NULL)
        break;

      total += earlier != NULL ? g_bytes_get_size (earlier) : 0;
      if (earlier != NULL && total > MAX_EARLIER_BYTES)
        {
          g_object_set_data (G_OBJECT (message), BODY_KEY, NULL);
          g_object_set_data (G_OBJECT (message), DROPPED_KEY, message);
        }
    }
}

GBytes *
pb_sent_request_get (PbMessage *reply)
{
  return g_object_get_data (G_OBJECT (reply), BODY_KEY);
}
