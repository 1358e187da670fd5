/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Preloaded into any GtkApplication, this prints "frame USEC" with the monotonic time of the first
 * frame. With PROBE_STALLS set, it then prints "stall USEC" for each new longest main-loop gap,
 * and "busy USEC" with the processor time of each gap that used much. That does not depend on load.
 * It also prints "gap USEC" for each long gap, "paint USEC" with the time of every window's every
 * frame, and "opened USEC" with that of its first.
 */

#include <dlfcn.h>
#include <gtk/gtk.h>
#include <time.h>

#define TICK_MS 2
#define MIN_BUSY_USEC 5000

static gint64 last_tick;

static void
report_busy (void)
{
  static gint64 last;
  struct timespec used;
  gint64 now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &used);
  now = used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
  if (last > 0 && now - last > MIN_BUSY_USEC)
    g_print ("busy %" G_GINT64_FORMAT "\n", now - last);
  last = now;
}

static gboolean
tick_cb (gpointer user_data)
{
  static gint64 longest;
  gint64 now = g_get_monotonic_time ();

  if (now - last_tick > longest)
    {
      longest = now - last_tick;
      g_print ("stall %" G_GINT64_FORMAT "\n", longest);
    }
  if (now - last_tick > MIN_BUSY_USEC)
    g_print ("gap %" G_GINT64_FORMAT "\n", now - last_tick);
  last_tick = now;
  report_busy ();
  return G_SOURCE_CONTINUE;
}

static void
painted_cb (GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, painted_cb, NULL);
  last_tick = g_get_monotonic_time ();
  g_print ("frame %" G_GINT64_FORMAT "\n", last_tick);
  if (g_getenv ("PROBE_STALLS") != NULL)
    g_timeout_add (TICK_MS, tick_cb, NULL);
}

static void
realized_cb (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (painted_cb),
                    NULL);
}

static void
report_paint (void)
{
  g_print ("paint %" G_GINT64_FORMAT "\n", g_get_monotonic_time ());
}

static void
report_opening (GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, report_opening, NULL);
  g_print ("opened %" G_GINT64_FORMAT "\n", g_get_monotonic_time ());
}

static void
follow_paints (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", report_paint, NULL);
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (report_opening),
                    NULL);
}

static void
any_window_added_cb (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect (window, "realize", G_CALLBACK (follow_paints), NULL);
}

static void
window_added_cb (GtkApplication *application, GtkWindow *window)
{
  g_signal_handlers_disconnect_by_func (application, window_added_cb, NULL);
  g_signal_connect (window, "realize", G_CALLBACK (realized_cb), NULL);
}

int
g_application_run (GApplication *application, int argc, char **argv)
{
  int (*run) (GApplication *, int, char **) = dlsym (RTLD_NEXT, "g_application_run");

  /* The servers must not load GTK through this. */
  g_unsetenv ("LD_PRELOAD");
  g_signal_connect (application, "window-added", G_CALLBACK (window_added_cb), NULL);
  if (g_getenv ("PROBE_STALLS") != NULL)
    g_signal_connect (application, "window-added", G_CALLBACK (any_window_added_cb), NULL);
  return run (application, argc, argv);
}
