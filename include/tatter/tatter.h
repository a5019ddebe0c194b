/* Tatter: paper and woven cloth that can be held, blown, folded, creased, rolled and torn.
 * docs/embedding.md is the guide. */
#ifndef TATTER_TATTER_H
#define TATTER_TATTER_H

#include <tatter/context.h>
#include <tatter/desktop.h>
#include <tatter/document.h>
#include <tatter/export.h>
#include <tatter/extend.h>
#include <tatter/mesh.h>
#include <tatter/pointer.h>
#include <tatter/view.h>
#include <tatter/world.h>

#endif
