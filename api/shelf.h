/* The instances that a prepared graph keeps between calls: one for each of the last few scopes that
 * were asked about, since another cutoff or other barred vertices make another problem. */
#ifndef APSP_API_SHELF_H
#define APSP_API_SHELF_H

#include "api/call.h"
#include "solver/instance.h"

typedef struct shelf shelf;

shelf *shelf_create(failure *error);

/* Both accept NULL. No call may be using the shelf. */
void shelf_clear(shelf *s);
void shelf_free(shelf *s);

/* Waits for the call's turn. Gives false at once where waiting would never end: within another
 * question's callback, or in a child forked during one. The call then does without the shelf. */
bool shelf_enter(shelf *s, const call *c);

/* The instance for the call's scope and options, which it has taken, with the machine's limits
 * unless the graph is `tiny`. If it has not been posed, its problem has no graph. NULL on failure.
 */
instance *shelf_take(shelf *s, call *c, bool tiny);

/* Ends the turn. The instance, which may be NULL, is kept if it is `posed`. */
void shelf_leave(shelf *s, instance *taken, bool posed);

#endif
