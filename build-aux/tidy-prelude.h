/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* clang-tidy reads this before each file. Its checks run over system headers too, where most of the
 * code is the five functions that GLib defines for each type's g_autoptr(). One declaration does
 * for them all, since the analyzer does not follow cleanup attributes. */

#if __has_include(<glib.h>)
#include <glib.h>
#endif

void pb_tidy_clean_up (void *variable);

#undef G_DEFINE_AUTOPTR_CLEANUP_FUNC
#undef _GLIB_DEFINE_AUTOPTR_CHAINUP
#undef g_autoptr
#undef g_autolist

#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, func) typedef Type *Type##_autoptr;
#define _GLIB_DEFINE_AUTOPTR_CHAINUP(Type, Parent) typedef Type *Type##_autoptr;
#define g_autoptr(Type) __attribute__ ((cleanup (pb_tidy_clean_up))) Type##_autoptr
#define g_autolist(Type) __attribute__ ((cleanup (pb_tidy_clean_up))) GList *
